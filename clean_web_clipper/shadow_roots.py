"""Find closed shadow roots, which only the DevTools protocol can see, for an isolated world."""

from typing import Any

from clean_web_clipper.devtools import send_command

OBJECT_GROUP = "closed-shadow-roots"


async def count_nodes(session: Any) -> int:
    """Count the tab's elements, texts and comments, including those in closed shadow roots.

    An empty query matches each of them, at a twentieth of the cost of inspecting the hosts.
    """
    await send_command(session, "DOM.enable")
    search = await send_command(session, "DOM.performSearch", query="")
    await send_command(session, "DOM.disable")  # Releases the matches.
    return int(search["resultCount"])


async def take_host_candidates(session: Any, context_id: int) -> list[dict[str, Any]]:
    """Return the descriptions of the next queued elements. A description names the shadow root."""
    response = await send_command(
        session,
        "Runtime.evaluate",
        expression="globalThis.CleanWebClipperHost?.takeHostCandidates() ?? []",
        contextId=context_id,
        objectGroup=OBJECT_GROUP,
        serializationOptions={"serialization": "deep"},
    )
    return [node["value"] for node in response["result"]["deepSerializedValue"]["value"]]


async def resolve_node(session: Any, context_id: int, node: dict[str, Any]) -> dict[str, str]:
    """Return `node` as an argument for a function in the world `context_id`."""
    response = await send_command(
        session,
        "DOM.resolveNode",
        backendNodeId=node["value"]["backendNodeId"],
        executionContextId=context_id,
        objectGroup=OBJECT_GROUP,
    )
    return {"objectId": response["object"]["objectId"]}


async def expose_queued_roots(session: Any, context_id: int) -> None:
    """Exposing a root queues the elements in it, so nested roots are found too."""
    while candidates := await take_host_candidates(session, context_id):
        roots = [candidate["shadowRoot"] for candidate in candidates if candidate["shadowRoot"]]
        await send_command(
            session,
            "Runtime.callFunctionOn",
            functionDeclaration="(...roots) => CleanWebClipperHost.exposeClosedRoots(roots)",
            arguments=[await resolve_node(session, context_id, root) for root in roots],
            executionContextId=context_id,
        )
    await send_command(session, "Runtime.releaseObjectGroup", objectGroup=OBJECT_GROUP)
