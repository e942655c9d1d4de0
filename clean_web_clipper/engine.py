"""Run the compiled scripts in an isolated world of a page, out of reach of its scripts and CSP."""

import json
import logging
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

from playwright.async_api import Error

from clean_web_clipper.awaitables import await_if_needed
from clean_web_clipper.devtools import send_command
from clean_web_clipper.errors import InputError, OptionError
from clean_web_clipper.options import ClipOptions, list_selectors
from clean_web_clipper.result import ClipResult
from clean_web_clipper.shadow_roots import count_nodes, expose_queued_roots

# In a checkout this is a symbolic link to build/.
SCRIPT_DIRECTORY = Path(__file__).with_name("scripts")
ENGINE_SCRIPT, MATH_SCRIPT, HOST_SCRIPT = "clean-web-clipper.js", "mathml.js", "page_host.js"
TEMPLATE_SCRIPT = "template_host.js"
TEMPLATE_TIMEOUT_MS = 3_000
TEMPLATE_CHARACTERS_PER_MS = 100  # A long note gets more time.
TEMPLATE_TIMEOUT_MESSAGE = "The template took too long. Check its loops and regular expressions."
CALL_HOST = """async (name, ...parameters) => globalThis.CleanWebClipperHost
    && JSON.stringify(await CleanWebClipperHost[name](...parameters))"""
MIN_WORD_COUNT = 20
REFUSAL_MESSAGES = {
    "no_article": "No article was found. The force option clips the page anyway.",
    "too_large": "The page has too many DOM nodes to clip.",
}

type RawResult = dict[str, Any]  # What py_src/page_host.py returns.

logger = logging.getLogger(__name__)


class DocumentReplacedError(InputError):
    """The page navigated, which discarded the isolated world."""


@cache
def read_script(name: str) -> str:
    return (SCRIPT_DIRECTORY / name).read_text(encoding="utf-8")


@dataclass(frozen=True)
class IsolatedWorld:
    session: Any  # A CDPSession of either Playwright API.
    context_id: int
    injected_names: set[str] = field(default_factory=set)

    @classmethod
    async def create(cls, session: Any) -> Self:
        """Create the world in the main frame of `session` and inject the engine."""
        tree = await await_if_needed(session.send("Page.getFrameTree"))
        parameters = {"frameId": tree["frameTree"]["frame"]["id"], "worldName": __package__}
        created = await await_if_needed(session.send("Page.createIsolatedWorld", parameters))
        world = cls(session, created["executionContextId"])
        await world.inject_scripts(ENGINE_SCRIPT, HOST_SCRIPT)
        return world

    async def inject_scripts(self, *names: str) -> None:
        source = ";\n".join(read_script(name) for name in names if name not in self.injected_names)
        if source:
            await self._run("Runtime.evaluate", expression=f"{source};0", contextId=self.context_id)
        self.injected_names.update(names)

    async def call_host(self, function_name: str, *arguments: object) -> Any:
        """Call a function that py_src/page_host.py exports."""
        serialized = await self._run(
            "Runtime.callFunctionOn",
            functionDeclaration=CALL_HOST,
            arguments=[{"value": value} for value in (function_name, *arguments)],
            executionContextId=self.context_id,
            awaitPromise=True,
        )
        if serialized is None:  # A new renderer process reuses context ids.
            raise DocumentReplacedError("The page navigated while it was being clipped.")
        return json.loads(serialized)

    async def expose_closed_roots(self) -> None:
        """Let this world, and not the page's scripts, read the page's closed shadow roots."""
        reachable_count = await self.call_host("queueHostCandidates")
        if reachable_count != await count_nodes(self.session):
            await expose_queued_roots(self.session, self.context_id)

    async def validate_options(self, options: ClipOptions) -> None:
        if selectors := list_selectors(options):
            if invalid := await self.call_host("findInvalidSelectors", selectors):
                raise OptionError(f"{invalid[0]!r} is not a valid CSS selector")
        if options["template"] is not None:
            await self.prepare_template(options)
            report = await self._run_template_task("check", options["template"], 0)
            if errors := report.get("errors", [report.get("error")]):
                raise OptionError(f"the template is invalid. {errors[0]}")
            for warning in report["warnings"]:
                logger.warning("%s", warning)

    async def prepare_template(self, options: ClipOptions) -> None:
        if options["template"] is not None:
            await self.inject_scripts(MATH_SCRIPT, TEMPLATE_SCRIPT)

    async def apply_template(self, result: RawResult, options: ClipOptions) -> RawResult:
        """Render `result`, which must be this world's last clip."""
        if options["template"] is None or "error" in result or result["status"] == "too_large":
            return result
        length = len(result["content"])
        return result | await self._run_template_task("render", options["front_matter"], length)

    async def _run_template_task(self, name: str, argument: object, length: int) -> RawResult:
        """Only Runtime.evaluate can terminate a script, such as a runaway regular expression."""
        evaluate = partial(self._run, "Runtime.evaluate", contextId=self.context_id)
        start = f"void CleanWebClipperTemplates.startTask({name!r}, {json.dumps(argument)})"
        timeout_ms = TEMPLATE_TIMEOUT_MS + length // TEMPLATE_CHARACTERS_PER_MS
        try:
            await evaluate(expression=start, timeout=timeout_ms)
        except Error as error:
            if "Execution was terminated" not in error.message:
                raise
        result = json.loads(await evaluate(expression="CleanWebClipperTemplates.getTaskResult()"))
        return {"error": TEMPLATE_TIMEOUT_MESSAGE} if result is None else dict(result)

    async def clip_document(self, options: ClipOptions) -> RawResult:
        await self.prepare_template(options)
        await self.expose_closed_roots()
        result: RawResult = await self.call_host("clipDocument", options)
        if result.get("needs_math"):
            await self.inject_scripts(MATH_SCRIPT)
            result = await self.call_host("clipDocument", options)
        return await self.apply_template(result, options)

    async def _run(self, method: str, **parameters: object) -> Any:
        response = await send_command(self.session, method, **parameters)
        return response["result"].get("value")


def create_result(name: str, raw: RawResult, options: ClipOptions) -> ClipResult:
    """Convert `raw`, or raise InputError if it is not a note or a refusal."""
    if "error" in raw:
        raise InputError(raw["error"])
    if raw["is_loading"] and raw["status"] == "ok":
        if raw["words"] < MIN_WORD_COUNT and not (options["force"] or options["explain"]):
            raise InputError("The page shows only a loading indicator.")
        logger.warning("%s: The note ends in a loading indicator and may be incomplete.", name)
    if warning := raw.get("warning"):
        logger.warning("%s: %s", name, warning)
    fields = {key: raw[key] for key in ClipResult.__dataclass_fields__ if key in raw}
    return ClipResult(input=name, error=REFUSAL_MESSAGES.get(raw["status"]), **fields)
