"""Maps each error code to its statistics result, its recovery actions and its message."""

from browser.lang import Map
from extension.i18n import format_message

# A row is (error code, statistics result, recovery actions). An empty result sends no event.
# Each action is the suffix of a "recovery_" message key, and the first is the primary one.
ERROR_ROWS: list[tuple[str, str, list[str]]] = [
    ("", "ok", []),
    ("no_article", "no_article", ["anyway", "pick", "report"]),
    ("loading", "no_article", ["retry", "anyway", "pick"]),
    ("empty", "no_article", ["pick"]),
    ("too_large", "too_large", ["pick"]),
    ("protected", "protected", []),
    ("no_access", "protected", []),
    ("pdf", "protected", []),
    ("file_access", "protected", ["allow_files"]),
    ("save_cancelled", "ok", ["retry"]),
    ("template", "error", ["options"]),
    ("no_selection", "", []),
    ("already_saved", "ok", ["keep_both", "replace"]),
    ("directory_permission", "ok", []),
    ("directory_missing", "error", ["options"]),
    ("directory_write", "error", ["retry"]),
    ("disk_full", "error", ["retry"]),
    ("obsidian", "error", []),
    ("discarded", "", ["reload"]),
    ("frozen", "", ["wake"]),
    ("navigated", "", ["retry"]),
    ("closed", "", []),
]
STATS_RESULTS = Map([(row[0], row[1]) for row in ERROR_ROWS])
RECOVERY_ACTIONS = Map([(row[0], row[2]) for row in ERROR_ROWS])


def get_stats_result(error_code: str) -> str:
    result = STATS_RESULTS.get(error_code)
    return "error" if result is None else result


def get_recovery_actions(error_code: str) -> list[str]:
    actions = RECOVERY_ACTIONS.get(error_code)
    return ["retry", "report"] if actions is None else actions


def format_error(error_code: str, subject: str = "") -> str:
    """`subject` is the file or the template's diagnostic that some messages name."""
    keys = [f"failed_{error_code}", f"failed_{error_code}_detail"]
    return "\n".join([format_message(key, [subject]) for key in keys])
