//! Holds the fake to Discourse's own description of its API.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

/// In the forum's serializers, but not in the file, whose examples are all public and plain.
const UNDOCUMENTED: [&str; 5] = ["raw", "action_code", "allowed_users", "allowed_groups", "tags"];

pub struct OpenApi {
    file: Value,
    /// The routes whose answers have been checked.
    pub covered: BTreeSet<String>,
    pub faults: BTreeSet<String>,
}

impl OpenApi {
    pub fn read(path: &Path) -> OpenApi {
        let file = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        OpenApi { file, covered: BTreeSet::new(), faults: BTreeSet::new() }
    }

    pub(super) fn check_request(&mut self, route: &str, body: &Value) {
        let content = &self.file["paths"][route]["post"]["requestBody"]["content"];
        let mut completed = body.clone();
        conform(&content["application/json"]["schema"], &mut completed, route, &mut self.faults);
        if completed != *body {
            self.faults.insert(format!("a request to {route} lacks a required field"));
        }
    }

    /// Checks each field that the fake gives, and adds the required ones that it has no use for.
    /// So the arbiter gets a whole answer as the file describes it.
    pub(super) fn check_and_complete(&mut self, method: &str, route: &str, answer: &mut Value) {
        let content = &self.file["paths"][route][method]["responses"]["200"]["content"];
        let schema = &content["application/json"]["schema"];
        if schema.is_object() {
            conform(schema, answer, route, &mut self.faults);
            self.covered.insert(format!("{method} {route}"));
        }
    }
}

fn conform(schema: &Value, value: &mut Value, path: &str, faults: &mut BTreeSet<String>) {
    let allowed = types(schema);
    let fits = |kind: &&str| *kind == type_of(value) || *kind == "number" && value.is_number();
    if !allowed.is_empty() && !allowed.iter().any(fits) {
        faults.insert(format!("{path} is {}, not {allowed:?}", type_of(value)));
    }
    match value {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| conform(&schema["items"], item, path, faults));
        }
        Value::Object(fields) if schema["properties"].is_object() => {
            let required = schema["required"].as_array().into_iter().flatten();
            for name in required.filter_map(Value::as_str) {
                fields.entry(name).or_insert_with(|| blank(&schema["properties"][name]));
            }
            for (name, field) in fields {
                let path = format!("{path} {name}");
                match schema["properties"].get(name) {
                    Some(schema) => conform(schema, field, &path, faults),
                    None if UNDOCUMENTED.contains(&name.as_str()) => {}
                    None => drop(faults.insert(format!("{path} is unknown"))),
                }
            }
        }
        _ => {}
    }
}

fn types(schema: &Value) -> Vec<&str> {
    let listed = schema["type"].as_array().into_iter().flatten();
    listed.chain([&schema["type"]]).filter_map(Value::as_str).collect()
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// The emptiest value that a schema allows.
fn blank(schema: &Value) -> Value {
    match types(schema)[..] {
        ["boolean"] => json!(false),
        ["integer" | "number"] => json!(0),
        ["string"] => json!(""),
        ["array"] => json!([]),
        ["object"] => json!({}),
        _ => Value::Null,
    }
}
