#[derive(Debug, thiserror::Error)]
pub enum WindowError {}
pub fn run(_: Option<std::path::PathBuf>) -> Result<(), WindowError> {
    Ok(())
}
