"""Each browser's manifest, derived from the root manifest.json."""

import json
from typing import Any

from tools.bundle import ROOT

type Manifest = dict[str, Any]


def load_root_manifest() -> Manifest:
    manifest: Manifest = json.loads((ROOT / "manifest.json").read_text(encoding="utf-8"))
    return manifest


def build_manifest(browser: str, stats_url: str) -> Manifest:
    """Return the root manifest without the keys that `browser` or this build does not use."""
    manifest = load_root_manifest()
    if browser == "firefox":
        manifest["permissions"].remove("offscreen")
        del manifest["background"]["service_worker"]
        manifest.pop("minimum_chrome_version", None)
        if not stats_url:
            gecko = manifest["browser_specific_settings"]["gecko"]
            del gecko["data_collection_permissions"]["optional"]
    else:
        del manifest["background"]["scripts"], manifest["browser_specific_settings"]
        manifest["action"].pop("default_area", None)
    return manifest
