//! Writes `docs/routes.md` from the schema and its comments.

use crate::routes::{Route, pushes};
use protox::prost_reflect::{DescriptorPool, FieldDescriptor, FileDescriptor, Kind};
use std::{error::Error, fmt::Write};

pub fn markdown(pool: &DescriptorPool, routes: &[Route]) -> Result<String, Box<dyn Error>> {
    let mut out = String::from(
        "# Routes, pushes and messages\n\n\
         Generated from `protocol/proto/` by `UPDATE_DOCS=1 cargo test -p shaddock-protocol`. \
         [The protocol](protocol.md) has the framing and the codes.\n\n\
         ## Routes\n\n| Route | Code | Cost | Waits for the commit | Request | Response | Effect |\n|---|---|---|---|---|---|---|\n",
    );
    for Route { method, name, code, cost, value } in routes {
        let (request, response) = (link(method.input().name()), link(method.output().name()));
        let effect = comment(&method.parent_file(), method.path());
        let waits = if *value { "yes" } else { "" };
        writeln!(out, "| `{name}` | {code} | {cost} | {waits} | {request} | {response} | {effect} |")?;
    }
    out.push_str("\n## Pushes\n\n| Push | Body | When |\n|---|---|---|\n");
    for push in pushes(pool)? {
        out.push_str(&row(&push));
    }
    out.push_str("\n## Messages\n");
    let listed = |name: &str| !["Push", "RouteOptions"].contains(&name);
    for message in
        pool.all_messages().filter(|m| m.package_name() == "shaddock" && !m.is_map_entry() && listed(m.name()))
    {
        writeln!(out, "\n### {}\n", message.name())?;
        match comment(&message.parent_file(), message.path()).as_str() {
            "" => {}
            about => writeln!(out, "{about}\n")?,
        }
        if message.fields().len() == 0 {
            out.push_str("No fields.\n");
        } else {
            out.push_str("| Field | Type | Notes |\n|---|---|---|\n");
            out.extend(message.fields().map(|field| row(&field)));
        }
    }
    Ok(out)
}

fn row(field: &FieldDescriptor) -> String {
    let list = if field.is_list() { "list of " } else { "" };
    let notes = comment(&field.parent_file(), field.path());
    format!("| `{}` | {list}{} | {notes} |\n", field.json_name(), type_name(field))
}

fn type_name(field: &FieldDescriptor) -> String {
    match field.kind() {
        Kind::Message(entry) if entry.is_map_entry() => format!("map to {}", type_name(&entry.map_entry_value_field())),
        Kind::Message(message) => link(message.name()),
        Kind::Uint64 => "uint64, a string in JSON".to_owned(),
        scalar => format!("{scalar:?}"),
    }
}

fn link(message: &str) -> String {
    format!("[{message}](#{})", message.to_lowercase())
}

fn comment(file: &FileDescriptor, path: &[i32]) -> String {
    let mut locations = file.file_descriptor_proto().source_code_info.iter().flat_map(|info| &info.location);
    let text = locations.find(|location| location.path == path).map_or("", |location| location.leading_comments());
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
