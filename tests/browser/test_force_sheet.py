"""The Force sheet, worked with the mouse and the keyboard."""

from playwright.sync_api import expect

# Constructed, and saved as an old Notepad would.
ADEPT = """ruleset = "GURPS"
name = "Zoë"
will = "13"

[traits]
"Force Sensitive" = 1

[skills]
"Confuze" = 14
""".replace("\n", "\r\n").encode("cp1252")


def test_a_token_with_no_actor_gets_a_default_then_a_file_and_the_gms_changes(gm):
    gm.page.on("filechooser", lambda chooser: None)  # a key press would outrun a later listener
    gm.edit("Guard 1", "token.update({ actorId: null })")
    gm.open_sheet("Guard 1")
    expect(gm.sheet).to_contain_text("Ordinary default")
    gm.photograph("default-sheet")

    page = gm.sheet.locator(".kl-page")
    gm.drop("map.png", b"\x89PNG\r\n\x1a\n\0\0", on=page)
    expect(gm.notices).to_contain_text("Nothing was changed. map.png")
    gm.sheet.get_by_label("Template").select_option("Ordinary person")
    with gm.page.expect_file_chooser() as chooser:
        gm.sheet.locator("[type=file]").press("Enter")
    wrong = b'ruleset = "gurps"\nname = "Ash"'
    chooser.value.set_files({"name": "ash.toml", "mimeType": "text/plain", "buffer": wrong})
    expect(gm.sheet.get_by_label("Character in the file")).to_have_text("Ash")
    expect(gm.sheet).to_contain_text("Ordinary default")
    gm.drop("zoe.toml", ADEPT, on=gm.sheet.locator(".window-title"))
    expect(gm.sheet.get_by_label("Character in the file")).to_have_text("Zoë")
    gm.photograph("dropped-file")
    gm.press("Use for this token")
    expect(gm.sheet).to_contain_text("The nearest name is Confuse")
    gm.photograph("stranger")
    gm.press("Map for this world")

    level, origin = gm.sheet.get_by_label("Confuse", exact=True), '[data-path="skills.confuse"]'
    expect(level).to_have_value("14")
    level.fill("lots")
    level.press("Enter")
    expect(gm.notices).to_contain_text("Confuse: type a whole number")
    level.press("Tab")
    expect(level).to_have_value("14")
    level.fill("16")
    level.press("Enter")
    expect(gm.sheet.locator(origin)).to_contain_text("set by the GM, in place of 14")
    gm.photograph("override")

    # A page that was drawn before the GM chose must not choose for them.
    stale = """async () => {
      const { morph } = await import("/modules/kyberlink/scripts/morph.js");
      const box = document.createElement("div");
      morph(box, "<select><option>a<option>b</select>", true);
      box.firstChild.value = "b";
      morph(box, "<select><option selected>a<option>b</select>", false);
      return box.firstChild.value;
    }"""
    assert gm.page.evaluate(stale) == "b"

    gm.close(gm.sheet)
    gm.open_sheet("Guard 2")
    # The second choice is made before the first has been saved.
    twice = """(list) => ["beast", "droid"].forEach((value) =>
      Object.assign(list, { value }).dispatchEvent(new Event("change", { bubbles: true })))"""
    gm.sheet.get_by_label("Counts as", exact=True).evaluate(twice)
    expect(gm.sheet.locator('[data-path="kind"] [selected]')).to_have_text("Droid")
    gm.close(gm.sheet)
    gm.target("Guard 2")
    gm.open_powers("Guard 1", "Confuse")
    expect(gm.powers.locator(".kl-go .kl-refusal")).to_contain_text("Guard 2")
    expect(gm.powers.locator(".kl-go button")).to_be_disabled()
