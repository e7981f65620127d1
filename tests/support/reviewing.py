"""Using the desk's page as a librarian does, and waiting for it to settle."""


def settled(page):
    page.wait_for_selector("body:has(main[aria-busy=false]):not(:has(#saving[data-state=saving]))")
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settled(page)


def retype(page, key, text, finish="Enter"):
    """Open a field with its key, and type over its value."""
    page.keyboard.press(key)
    page.fill(".editor > :focus", text)
    if finish:
        press(page, finish)


def texts(page, selector):
    return settled(page).locator(selector).all_text_contents()


def shows(page, selector, expected):
    from playwright.sync_api import expect

    expect(page.locator(selector)).to_have_text(expected)
