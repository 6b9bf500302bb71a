from axe_playwright_python.sync_playwright import Axe


def serious_faults(page):
    """What axe rates serious or critical, each with the first element at fault."""
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], violation["nodes"][0]["html"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
