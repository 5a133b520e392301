//! The format that a file's name asks for.

use std::path::Path;

use crate::Failure;

/// Files by these names would not open in the programs that they belong to.
const NOT_WRITTEN: [&str; 32] = [
    "xlsx", "xlsm", "xlsb", "xls", "ods", "numbers", "tsv", "docx", "doc", "odt", "rtf", "pages",
    "pptx", "ppt", "odp", "pdf", "ps", "epub", "png", "jpg", "jpeg", "svg", "xml", "yaml", "yml",
    "parquet", "sqlite", "zip", "gz", "bz2", "xz", "zst",
];

/// A form of output.
#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "clap would print a line of help for each")]
pub enum Format {
    Text,
    Csv,
    Json,
    Html,
}

impl Format {
    /// The format that the extension of `path` names, which must be among those `written`. Any
    /// other name, or none, gets the first of them.
    pub fn of_path(path: Option<&Path>, written: &[Self]) -> Result<Self, Failure> {
        let fallback = written.first().copied().unwrap_or(Self::Text);
        let Some((path, extension)) = path.and_then(|path| Some((path, path.extension()?))) else {
            return Ok(fallback);
        };
        let extension = extension.to_string_lossy().to_lowercase();
        let named = match extension.as_str() {
            "csv" => Some(Self::Csv),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "html" | "htm" => Some(Self::Html),
            other if NOT_WRITTEN.contains(&other) => None,
            _ => return Ok(fallback),
        };
        named.filter(|format| written.contains(format)).ok_or_else(|| {
            let endings: Vec<&str> = written.iter().map(|format| format.extension()).collect();
            let cure = match extension.as_str() {
                "pdf" if written.contains(&Self::Html) => "; a browser prints .html to PDF",
                "xlsx" | "xls" | "ods" if written.contains(&Self::Csv) => {
                    "; a spreadsheet opens .csv"
                }
                _ => "",
            };
            Failure::new(format!(
                "cannot write {}: the formats here are {}, not .{extension}{cure}",
                path.display(),
                endings.join(", ")
            ))
        })
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Text => ".txt",
            Self::Csv => ".csv",
            Self::Json => ".json",
            Self::Html => ".html",
        }
    }
}
