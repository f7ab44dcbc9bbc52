use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Store, StoreError, StoreResult, read_json, to_json};

/// What one platform keeps across restarts, as JSON under keys of its own.
#[derive(Clone)]
pub struct Bookmarks {
    store: Store,
    platform: &'static str,
}

impl Store {
    pub fn bookmarks(&self, platform: &'static str) -> Bookmarks {
        Bookmarks { store: self.clone(), platform }
    }
}

impl Bookmarks {
    pub async fn load<T: DeserializeOwned>(&self, key: &str) -> StoreResult<Option<T>> {
        let key = format!("platform/{key}");
        let json = self.store.begin(self.platform).await?.bookmark(&key).await?;
        let unreadable = || StoreError::Unreadable { table: "bookmarks", row: format!("'{key}'") };
        json.map(|json| read_json(&json).ok_or_else(unreadable)).transpose()
    }

    pub async fn save(&self, key: &str, value: &impl Serialize) -> StoreResult<()> {
        let json = to_json(value)?;
        let mut tx = self.store.begin(self.platform).await?;
        tx.set_bookmark(&format!("platform/{key}"), &json).await?;
        tx.commit().await
    }
}
