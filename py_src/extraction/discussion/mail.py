"""Finds the messages of a mail archive that prints each one as preformatted text."""

from adapters.publishing import MAIL_SENDER
from dom.model import Snapshot
from dom.node_types import CODE
from extraction.discussion.post import Post


def find_mail_messages(snapshot: Snapshot) -> list[Post]:
    """Such a page opens with preformatted text too, unlike an article that quotes a message."""
    messages: list[Post] = []
    is_archive = len(snapshot.blocks) > 0 and snapshot.blocks[0].container.kind == CODE
    for block in snapshot.blocks if is_archive else []:
        sender = MAIL_SENDER.exec(block.text) if block.container.kind == CODE else None
        if sender is not None:
            message = Post(block.container, block.container)
            message.body = block.container
            message.author = sender[1]
            message.date = sender[2]
            messages.append(message)
    return messages
