use std::path::{Path, PathBuf};

/// Where tables are kept between runs.
#[derive(Clone, Debug, Default)]
pub struct TableStore {
    folder: Option<PathBuf>,
}

impl TableStore {
    /// Nowhere: tables last as long as their solver.
    pub fn none() -> Self {
        TableStore { folder: None }
    }

    /// In `folder`, which is made when the first table is saved.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        TableStore { folder: Some(folder.into()) }
    }

    /// In `$TILEWISE_TABLES`, else in the system's cache folder.
    #[cfg(not(target_family = "wasm"))]
    pub fn system() -> Self {
        use etcetera::BaseStrategy;
        let chosen =
            std::env::var_os("TILEWISE_TABLES").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let cache =
            || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("tilewise"));
        TableStore { folder: chosen.or_else(cache) }
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }
}
