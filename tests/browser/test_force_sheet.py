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
    gm.edit("Guard 1", "token.update({ actorId: null })")
    gm.open_sheet("Guard 1")
    expect(gm.sheet).to_contain_text("Ordinary default")
    gm.photograph("default-sheet")

    page = gm.sheet.locator(".kl-page")
    gm.drop("map.png", b"\x89PNG\r\n\x1a\n\0\0", on=page)
    expect(gm.notices).to_contain_text("Nothing was changed. map.png")
    gm.drop("zoe.toml", ADEPT, on=page)
    expect(gm.sheet.get_by_label("Character in the file")).to_have_text("Zoë")
    gm.photograph("dropped-file")
    gm.press("Use for this token")
    expect(gm.sheet).to_contain_text("The nearest name is Confuse")
    gm.photograph("stranger")
    gm.press("Map for this world")

    level, origin = gm.sheet.get_by_label("Confuse", exact=True), '[data-path="skills.confuse"]'
    expect(level).to_have_value("14")
    level.fill("lots")
    level.press("Tab")
    expect(gm.notices).to_contain_text("Confuse: type a whole number")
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
    gm.sheet.get_by_label("Counts as").select_option("Droid")
    expect(gm.sheet.locator('[data-path="kind"]')).to_contain_text("set by the GM")
    gm.close(gm.sheet)
    gm.target("Guard 2")
    gm.open_powers("Guard 1", "Confuse")
    expect(gm.powers.locator(".kl-preview .kl-refusal")).to_contain_text("Guard 2")
    expect(gm.powers.locator(".kl-go button")).to_be_disabled()
