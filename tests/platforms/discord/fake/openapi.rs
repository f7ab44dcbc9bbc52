//! Holds the bot's requests to Discord's own description of its API.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::mpsc::{Sender, channel};

use boon::{Compiler, Draft, Schemas};
use serde_json::Value;

const NAME: &str = "urn:discord";

pub struct OpenApi {
    /// The file's `paths`.
    paths: Value,
    /// It compiles each schema once, when that is first needed.
    validator: Sender<Check>,
}

type Check = (String, Value, Sender<Result<(), String>>);

impl OpenApi {
    /// The file that `DISCORD_OPENAPI` names, if that is set.
    pub fn shared() -> Option<&'static OpenApi> {
        static FILE: LazyLock<Option<OpenApi>> = LazyLock::new(|| {
            let bytes = std::fs::read(std::env::var_os("DISCORD_OPENAPI")?).unwrap();
            Some(OpenApi::new(serde_json::from_slice(&bytes).unwrap()))
        });
        FILE.as_ref()
    }

    /// The compiler can't be sent between threads, so it has one of its own.
    fn new(file: Value) -> OpenApi {
        let (paths, (validator, checks)) = (file["paths"].clone(), channel::<Check>());
        std::thread::spawn(move || {
            let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
            compiler.set_default_draft(Draft::V2020_12);
            compiler.add_resource(NAME, file).unwrap();
            for (pointer, value, verdict) in checks {
                let schema = compiler.compile(&format!("{NAME}#{pointer}"), &mut schemas).unwrap();
                verdict.send(schemas.validate(&value, schema).map_err(|it| format!("{it:#}"))).ok();
            }
        });
        OpenApi { paths, validator }
    }

    /// `line` is like `POST /channels/1/messages`.
    pub fn check(
        &self,
        line: &str,
        query: &HashMap<String, u64>,
        body: &Value,
    ) -> Result<(), String> {
        let (method, path) = line.split_once(' ').unwrap();
        let method = method.to_lowercase();
        let fits = |route: &&String| {
            let parts = route.split('/').map(|part| if part.starts_with('{') { "*" } else { part });
            super::faults::matches(&parts.collect::<Vec<_>>().join("/"), path)
        };
        let routes = self.paths.as_object().unwrap().keys().filter(fits);
        let route = routes.min_by_key(|route| route.matches('{').count());
        let route = route.filter(|route| self.paths[*route][&method].is_object());
        let route = route.ok_or_else(|| format!("Discord has no {line}"))?;

        let operation = &self.paths[route][&method];
        let known = operation["parameters"].as_array().into_iter().flatten();
        if let Some(name) = query.keys().find(|name| known.clone().all(|it| it["name"] != **name)) {
            return Err(format!("{line} takes no {name}"));
        }
        if operation["requestBody"].is_null() {
            return if body.is_null() { Ok(()) } else { Err(format!("{line} takes no body")) };
        }
        let route = route.replace('/', "~1").replace('{', "%7B").replace('}', "%7D");
        let pointer =
            format!("/paths/{route}/{method}/requestBody/content/application~1json/schema");
        let (verdict, answer) = channel();
        self.validator.send((pointer, body.clone(), verdict)).unwrap();
        answer.recv().unwrap().map_err(|fault| format!("{line}: {fault}"))
    }
}
