from django.urls import include, path

from tables.office import (
    account,
    casino_settings,
    clock,
    retiring,
    screens,
    sign_in,
    staff_pages,
    table_setup,
    terms_pages,
    token_pages,
)
from tables.office.rule_sets import pages as rules
from tables.office.rule_sets import pricing
from tables.office.side_bets import pages as side_bets

office = [
    path("", table_setup.table_list, name="office"),
    path("tables/new", table_setup.table_page, name="office-new-table"),
    path("tables/<table:table_code>", table_setup.table_page, name="office-table"),
    path("tables/<table:table_code>/retire", retiring.retire_page, name="office-retire"),
    path("rules/", rules.rule_set_list, name="office-rule-sets"),
    path("rules/new/<slug:game>", rules.new_rule_set, name="office-new-rule-set"),
    path("rules/<int:rule_set_id>/", rules.rule_set_page, name="office-rule-set"),
    path("rules/<int:rule_set_id>/change", rules.new_version, name="office-new-version"),
    path("rules/<int:rule_set_id>/move-tables", rules.move_tables, name="office-move-tables"),
    path("rules/<int:rule_set_id>/worth", rules.worth_page, name="office-worth"),
    path("rules/price", pricing.price_page, name="office-price"),
    path("rules/side-bets/", side_bets.side_bet_list, name="office-side-bets"),
    path("rules/side-bets/new", side_bets.new_side_bet, name="office-new-side-bet"),
    path("rules/side-bets/open", side_bets.side_bet_from_file, name="office-side-bet-from-file"),
    path(
        "rules/side-bets/<slug:side_bet>.toml", side_bets.side_bet_file, name="office-side-bet-file"
    ),
    path(
        "rules/side-bets/<slug:side_bet>/remove",
        side_bets.remove_side_bet,
        name="office-remove-side-bet",
    ),
    path("proposals/<int:proposal_id>/", rules.proposal_page, name="office-proposal"),
    path("proposals/<int:proposal_id>/answer", rules.answer_proposal, name="office-answer"),
    path(
        "tables/<table:table_code>/terms/<int:terms_id>",
        terms_pages.terms_page,
        name="office-terms",
    ),
    path(
        "tables/<table:table_code>/terms/<int:terms_id>/answer",
        terms_pages.answer_terms,
        name="office-answer-terms",
    ),
    path("staff/", staff_pages.staff_list, name="office-staff"),
    path("staff/new", staff_pages.staff_member, name="office-new-staff"),
    path("staff/<int:staff_id>", staff_pages.staff_member, name="office-staff-member"),
    path("screens/", screens.screen_list, name="office-screens"),
    path("screens/<table:table_code>", screens.table_screens, name="office-table-screens"),
    path("screens/<table:table_code>/unpair/<int:token_id>", screens.unpair, name="office-unpair"),
    path("tokens/", token_pages.token_list, name="office-tokens"),
    path("tokens/new", token_pages.new_token, name="office-new-token"),
    path("tokens/<int:token_id>/revoke", token_pages.revoke, name="office-revoke"),
    path("clock", clock.clock_page, name="office-clock"),
    path("settings", casino_settings.settings_page, name="office-settings"),
]
urlpatterns = [
    path("home", sign_in.home, name="home"),
    path("sign-in", sign_in.sign_in, name="sign-in"),
    path("sign-out", sign_in.sign_out, name="sign-out"),
    path("account", account.account, name="account"),
    path("pair", screens.pair, name="pair"),
    path("tables/", sign_in.pick_table, name="pick-table"),
    path("office/", include(office)),
]
