//! Turns the services and the `Push` message into calls of the macros in `src/route.rs`.

use protox::prost_reflect::{DescriptorPool, FieldDescriptor, Kind, MethodDescriptor};
use std::{collections::BTreeSet, error::Error, fmt::Write};

pub struct Route {
    pub method: MethodDescriptor,
    pub name: String,
    pub code: u32,
    pub cost: u32,
    pub value: bool,
}

pub fn read(pool: &DescriptorPool) -> Result<Vec<Route>, Box<dyn Error>> {
    let option = pool.get_extension_by_name("shaddock.route").ok_or("no route option")?;
    let (mut routes, mut taken) = (Vec::new(), BTreeSet::from([1]));
    for service in pool.services() {
        for method in service.methods() {
            let options = method.options();
            let value = options.get_extension(&option);
            let field = |name| value.as_message().and_then(|route| route.get_field_by_name(name));
            let number = |name| field(name).and_then(|value| value.as_u32()).unwrap_or(0);
            let name = field("name").and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default();
            let (code, cost) = (number("code"), number("cost").max(1));
            if name.is_empty() || code == 0 || !taken.insert(code) {
                return Err(format!("{} needs a route name and a code of its own", method.full_name()).into());
            }
            let output = method.output();
            if !output.fields().take(2).map(|field| field.name().to_owned()).eq(["code", "message"]) {
                return Err(format!("{} must start with `code = 1` and `message = 2`", output.name()).into());
            }
            let value = field("value").and_then(|value| value.as_bool()).unwrap_or(false);
            routes.push(Route { method, name, code, cost, value });
        }
    }
    Ok(routes)
}

pub fn pushes(pool: &DescriptorPool) -> Result<Vec<FieldDescriptor>, Box<dyn Error>> {
    Ok(pool.get_message_by_name("shaddock.Push").ok_or("no Push message")?.fields().collect())
}

pub fn table(pool: &DescriptorPool, routes: &[Route]) -> Result<String, Box<dyn Error>> {
    let mut out = String::from("routes! {\n");
    for service in pool.services() {
        writeln!(out, "{0}({0}Request) {{", service.name())?;
        for Route { method, name, code, cost, value } in routes.iter().filter(|r| *r.method.parent_service() == service)
        {
            let (variant, request, response) = (method.name(), method.input(), method.output());
            writeln!(
                out,
                "{variant}({}) -> {} = ({name:?}, {code}, {cost}, {value}),",
                request.name(),
                response.name()
            )?;
        }
        out.push_str("}\n");
    }
    out.push_str("}\nresponses! {\n");
    let responses = routes.iter().map(|route| route.method.output().name().to_owned());
    for response in responses.chain(["Status".to_owned()]).collect::<BTreeSet<_>>() {
        writeln!(out, "{response},")?;
    }
    out.push_str("}\npushes! {\n");
    for field in pushes(pool)? {
        if !matches!(field.kind(), Kind::Message(_)) {
            return Err(format!("{} must be a message", field.full_name()).into());
        }
        let capitalised = field.name().split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
        writeln!(out, "{} = {:?},", capitalised.collect::<String>(), field.json_name())?;
    }
    out.push_str("}\n");
    Ok(out)
}
