from playwright.sync_api import expect


def test_a_patient_is_followed_and_the_shared_rule_gives_the_same_verdict(user):
    user.open("#/sequential")
    for _ in range(2):
        user.page.get_by_role("textbox", name="0 min", exact=True).fill("100")
        expect(user.quantity("verdict")).to_contain_text("take the next sample")
        user.page.get_by_role("textbox", name="30 min").fill("300")
        expect(user.quantity("verdict")).to_contain_text("After reading 2: disease")
        assert "patient" not in user.page.url
        user.page.get_by_role("link", name="Open it as a link to share").click()
        expect(user.field("mean_diseased")).to_be_visible()
        user.reload()
