//! Gives every message its stock-dialect form.

use protox::prost_reflect::{DescriptorPool, Kind};
use std::error::Error;

pub fn derive(pool: &DescriptorPool, config: &mut prost_build::Config) -> Result<(), Box<dyn Error>> {
    let omit_empty = pool.get_extension_by_name("shaddock.omit_empty").ok_or("no omit_empty option")?;
    let json_with = pool.get_extension_by_name("shaddock.json_with").ok_or("no json_with option")?;
    let derive = "#[derive(serde::Serialize, serde::Deserialize)]";
    for message in pool.all_messages().filter(|m| m.package_name() == "shaddock" && !m.is_map_entry()) {
        // Without a leading dot a path matches by suffix, and so does not reach nested types.
        let path = message.full_name();
        match message.name() {
            // A push travels as its route and the bare body.
            "Push" | "Frame" => continue,
            "Point" => {
                config.message_attribute(path, derive);
                for axis in ["x", "y"] {
                    config.field_attribute(
                        format!("{path}.{axis}"),
                        r#"#[serde(deserialize_with = "crate::json::pixel")]"#,
                    );
                }
                continue;
            }
            _ => config.message_attribute(path, format!(r#"{derive} #[serde(rename_all = "camelCase", default)]"#)),
        };
        for field in message.fields() {
            if field.supports_presence() || field.options().has_extension(&omit_empty) {
                config
                    .field_attribute(field.full_name(), r#"#[serde(skip_serializing_if = "crate::json::is_default")]"#);
            }
            let options = field.options();
            let named = options.get_extension(&json_with);
            let module = match (field.kind(), field.is_list()) {
                (Kind::Uint64, false) => Some("id"),
                (Kind::Uint64, true) => Some("ids"),
                _ => named.as_str().filter(|module| !module.is_empty()),
            };
            if let Some(module) = module {
                config.field_attribute(field.full_name(), format!(r#"#[serde(with = "crate::json::{module}")]"#));
            }
        }
    }
    config.btree_map(["."]);
    Ok(())
}
