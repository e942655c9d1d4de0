"""The command's --include and --exclude."""

from tests.package.pages import create_article, run_command

OFFER = "Subscribe to our newsletter"
METHOD = "Each flock is counted twice, by two observers who stand well apart on the sea wall."
BOXES = f"""<div class="promo"><p id="offer">{OFFER}</p><button>Subscribe</button></div>
<div class="method"><p>{METHOD}</p></div>"""


def test_include_and_exclude_change_only_what_they_match():
    html = create_article(BOXES).encode()
    plain = run_command("-", stdin=html)
    edited = run_command("-", "--include", "#offer", "--exclude", ".method", stdin=html)
    assert METHOD in plain.stdout and OFFER not in plain.stdout
    assert (edited.returncode, edited.stdout) == (0, plain.stdout.replace(METHOD, OFFER))
