//! The user's settings, which are remembered between runs in a small JSON file, and the folders in
//! which the user's files are kept.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use directories::{ProjectDirs, UserDirs};
use serde::{Deserialize, Serialize};

use super::geometry::Geometry;
use crate::campaign::Viewer;
use crate::store::files;

const MOST_RECENT_CAMPAIGNS: usize = 8;

/// A preferences file that is larger than this is not read.
const MAX_BYTES: u64 = 1 << 20;

/// For each roster column that the user has shown or hidden, by its heading: whether it is shown.
pub type ShownColumns = BTreeMap<String, bool>;

/// Where this user's files are kept.
#[derive(Clone, Debug)]
pub struct UserFolders {
    /// With `None`, preferences are not saved.
    pub preferences_file: Option<PathBuf>,
    /// The folder in which new campaigns and exports go by default.
    pub campaigns: PathBuf,
}

impl UserFolders {
    /// The folder of the user's army lists.
    pub fn lists(&self) -> PathBuf {
        self.campaigns.join("Army lists")
    }

    /// The path beside which games are saved when they belong to no campaign.
    pub fn one_off_games(&self) -> PathBuf {
        self.campaigns.join("One-off")
    }

    /// Finds the usual folders on this system.
    pub fn find() -> Self {
        let documents =
            UserDirs::new().map(|user| user.document_dir().unwrap_or(user.home_dir()).to_owned());
        Self {
            preferences_file: ProjectDirs::from("", "", "Adjutant")
                .map(|project| project.config_dir().join("preferences.json")),
            campaigns: documents.unwrap_or_default().join("Adjutant"),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Whether the dark theme is in use.
    pub dark: bool,
    pub window: Geometry,
    /// The campaigns that were last opened, latest first.
    pub recent: Vec<PathBuf>,
    pub columns: ShownColumns,
    /// For each campaign that was last shown as a side or a player knows it, by its path: who.
    viewers: BTreeMap<String, Viewer>,
}

impl Preferences {
    /// Reads the preferences. They are easy to choose again, so an unreadable file gives the
    /// defaults.
    pub fn load(folders: &UserFolders) -> Self {
        let read = || {
            let bytes = files::read(folders.preferences_file.as_deref()?, MAX_BYTES).ok()?;
            serde_json::from_slice(&bytes).ok()
        };
        read().unwrap_or_default()
    }

    /// Writes the preferences. A failure is ignored, since it is not worth interrupting a game for.
    pub fn save(&self, folders: &UserFolders) {
        if let (Some(path), Ok(bytes)) =
            (&folders.preferences_file, serde_json::to_vec_pretty(self))
        {
            fs::create_dir_all(files::folder_of(path)).ok();
            files::replace(path, &bytes).ok();
        }
    }

    /// The same text for a campaign's file, by whichever path it was reached.
    fn campaign_key(campaign: &Path) -> String {
        fs::canonicalize(campaign)
            .unwrap_or_else(|_| campaign.to_owned())
            .to_string_lossy()
            .into_owned()
    }

    /// The side or player whose view of this campaign was last shown, or `None` for the umpire's.
    pub fn viewer(&self, campaign: &Path) -> Option<Viewer> {
        self.viewers.get(&Self::campaign_key(campaign)).cloned()
    }

    pub fn set_viewer(&mut self, campaign: &Path, viewer: Option<Viewer>) {
        match viewer {
            Some(viewer) => self.viewers.insert(Self::campaign_key(campaign), viewer),
            None => self.viewers.remove(&Self::campaign_key(campaign)),
        };
    }

    /// Puts a campaign at the head of the recent ones.
    pub fn add_to_recent(&mut self, campaign: &Path) {
        let campaign = std::path::absolute(campaign).unwrap_or_else(|_| campaign.to_owned());
        self.recent.retain(|known| *known != campaign);

        // JSON cannot hold a path that is not Unicode.
        if campaign.to_str().is_some() {
            self.recent.insert(0, campaign);
        }
        self.recent.truncate(MOST_RECENT_CAMPAIGNS);
    }
}
