"""The popup's rendered preview."""

from tools.e2e.pages import PROSE, RICH_ARTICLE

HAS_MATH_SCRIPT = "[...document.scripts].some((script) => script.src.includes('math'))"


def test_clipping_and_previewing_fetch_nothing_and_run_nothing(browser, site):
    spy_url = f"{site.server.origin}/spy"
    active_html = f"""<img src="{spy_url}/1.png" onerror="document.title = 'ran'" alt="One">
      <script src="{spy_url}/2.js"></script><link rel="stylesheet" href="{spy_url}/3.css">
      <iframe src="{spy_url}/4"></iframe>
      <video poster="{spy_url}/5.png" src="{spy_url}/6.mp4"></video>
      <svg><image href="{spy_url}/7.png"/></svg>
      <p style="background: url({spy_url}/8.png)">Styled</p>
      <table background="{spy_url}/9.png"><tr><td>
      <img srcset="{spy_url}/10.png" alt="Ten"></table>
      <meta http-equiv="refresh" content="9999; url={spy_url}/11"><a href="javascript:0">Link</a>"""
    quoted = active_html.replace("<", "&lt;")
    image = f"<img src='{spy_url}/0.png' width=400 height=99 alt=Zero>"
    body = f"<p>{image}</p>{active_html}<p>{quoted}</p>"
    browser.visit(site.add_article("pictures", "Pictures", body))
    before = len(site.server.requests)
    popup = browser.open_popup()
    assert f"![Zero]({spy_url}/0.png)" in browser.wait_for_clipboard("Pictures")
    popup.click("#mode-page")
    popup.click("#view-source")
    popup.fill("#source", f"{active_html}\n\n![Last]({spy_url}/12.png)")
    popup.click("#view-preview")
    popup.wait_for_text("#preview", "Last")
    tags_and_attributes = popup.evaluate("""[...$("#preview").querySelectorAll("*")]
      .flatMap((element) => [element.localName, ...element.getAttributeNames()])""")
    assert set(tags_and_attributes) <= {"p", "span", "class", "a", "table", "tbody", "tr", "td"}
    assert popup.evaluate("document.title") == "Clean Web Clipper"
    browser.close_popup()
    browser.open_tab(site.article_url)  # Any earlier request arrives before this one.
    assert site.server.requests[before:] == ["/estuary.html"]


def test_long_note_is_copied_whole_and_previewed_lazily(browser, site):
    reference = '<sup><a href="#fn1" id="r1" role="doc-noteref">1</a></sup>'
    paragraphs = "".join(f"<p>Plot {n}: {PROSE}</p>" for n in range(400))
    notes = '<section role="doc-endnotes"><ol><li id="fn1">Counted twice.</li></ol></section>'
    browser.visit(
        site.add_article("long", "A long survey", f"<p>{PROSE}{reference}</p>{paragraphs}{notes}")
    )
    popup = browser.open_popup()
    assert browser.wait_for_clipboard("Plot 399:").count(PROSE) == 402
    assert popup.get_text("#preview sup") == "1"
    assert "Plot 399:" not in popup.get_text("#preview")
    popup.wait_until("($('#preview').scrollTo(0, 1e7), $('#preview dd'))")
    assert popup.get_text("#preview").count(PROSE) == 402
    assert popup.get_text("#preview dd") == "Counted twice."


def test_preview_renders_callouts_tasks_and_math(browser, site):
    browser.visit(site.server.add_page("/rich.html", RICH_ARTICLE))
    popup = browser.open_popup()
    note = browser.wait_for_clipboard("[!WARNING]")
    assert all(syntax in note for syntax in ("- [x]", "- [ ]", "$h_0$", "$$\n", "\\$5"))
    popup.wait_until("$('#preview math[display=block] mfrac') && $('#preview p math msub')")
    text = popup.get_text("#preview")
    assert popup.get_text("#preview section").split() == "Warning The tide returns quickly.".split()
    assert "☑ Check the table" in text and "☐ Pack the boots" in text
    assert "$5 or $6" in text and "frac" not in text and "[" not in text


def test_math_renderer_loads_only_for_math_and_leaves_invalid_tex_as_text(browser, site):
    browser.visit(site.article_url)
    popup = browser.open_popup()
    assert not popup.evaluate(HAS_MATH_SCRIPT)
    popup.click("#view-source")
    links = r"$\href{https://example.com}{a}$ $\includegraphics{https://example.com/a.png}$"
    popup.fill("#source", rf"$\frac{{<b>$ {links} $x^2$")
    popup.click("#view-preview")
    popup.wait_until("$('#preview msup')")
    assert r"\frac{<b>" in popup.get_text("#preview")
    assert not popup.evaluate("!!$('#preview :is([href], [src], b)')")
