"""Who may reach each route and socket. A new one goes here, or the walk fails.

The callers are those of `cast`. Every address names one table, and box 3.
"""

from tests.access.cast import PEOPLE, TOKENS

EVERYBODY = {*PEOPLE, *TOKENS, "nobody"}
NOBODY = set()

ADMIN = {"admin"}
PIT_HERE = {"pit", "pit_token"}
ANY_PIT = PIT_HERE | {"pit_elsewhere", "pit_token_elsewhere"}
AUDITOR_HERE = {"auditor", "auditor_token"}
ANY_AUDITOR = AUDITOR_HERE | {"auditor_elsewhere"}
DEALER_HERE = {"dealer", "console"}
ANY_DEALER = DEALER_HERE | {"dealer_elsewhere", "console_elsewhere"}
CAGE_HERE = {"cashier"}
COUNTER_HERE = {"counter"}
WATCHER = {"watcher"}
MANAGER = {"manager"}
AT_THE_TABLE = DEALER_HERE | PIT_HERE | AUDITOR_HERE | {"seat", "next_seat", "sign", "agent"}

ROUTES = {
    # Open to all
    "/": EVERYBODY,
    "/home": EVERYBODY,
    "/sign-in": EVERYBODY,
    "/pair": EVERYBODY,
    "/health": EVERYBODY,
    "/ready": EVERYBODY,
    # For the monitor's own token, and for a demo
    "/metrics": NOBODY,
    "/demo/<screen>": NOBODY,
    # Programs
    "/api/tables/<table_code>": AT_THE_TABLE & TOKENS.keys(),
    "/api/tables/<table_code>/commands": AT_THE_TABLE & TOKENS.keys(),
    "/api/feed": {"auditor_token", "system_token"},
    "/api/reports/<name>": {"auditor_token", "system_token"},
    "/api/players": {"auditor_token", "pit_token", "pit_token_elsewhere"},
    "/api/players/<player_id>": {"auditor_token", "pit_token", "pit_token_elsewhere"},
    "/api/openapi.json": TOKENS.keys() - {"revoked"},
    # The table's screens
    "/tables/": ANY_DEALER,
    "/tables/<table_code>/dealer": DEALER_HERE,
    "/tables/<table_code>/dealer/editor": DEALER_HERE,
    "/tables/<table_code>/dealer/buy-ins": DEALER_HERE,
    "/tables/<table_code>/dealer/terms": DEALER_HERE,
    "/tables/<table_code>/dealer/who": DEALER_HERE,
    "/tables/<table_code>/keys": DEALER_HERE | PIT_HERE,
    "/tables/<table_code>/seat/<box>": {"seat"},
    "/tables/<table_code>/seat/<box>/rounds": {"seat"},
    "/tables/<table_code>/seat/<box>/my-play": {"seat"},
    "/tables/<table_code>/seat/<box>/limits": {"seat"},
    "/tables/<table_code>/seat/<box>/language": {"seat"},
    "/tables/<table_code>/sign": {"sign"},
    # The office
    "/account": PEOPLE.keys() - {"leaver"},
    "/office/": ADMIN,
    "/office/settings": ADMIN,
    "/office/clock": ADMIN | ANY_PIT,
    "/office/tables/new": ADMIN,
    "/office/tables/<table_code>": ADMIN,
    "/office/tables/<table_code>/retire": ADMIN,
    "/office/rules/": ADMIN | ANY_PIT | ANY_AUDITOR,
    "/office/rules/new/<game>": ADMIN,
    "/office/rules/<rule_set_id>/": ADMIN | ANY_PIT | ANY_AUDITOR,
    "/office/rules/<rule_set_id>/change": ADMIN,
    "/office/rules/<rule_set_id>/move-tables": ADMIN,
    "/office/rules/<rule_set_id>/worth": ADMIN | ANY_PIT | ANY_AUDITOR,
    "/office/rules/price": ADMIN | ANY_PIT | ANY_AUDITOR,
    "/office/rules/side-bets/": ADMIN | ANY_PIT | ANY_AUDITOR,
    "/office/rules/side-bets/new": ADMIN,
    "/office/rules/side-bets/open": ADMIN,
    "/office/rules/side-bets/<side_bet>.toml": ADMIN | ANY_PIT | ANY_AUDITOR,
    "/office/rules/side-bets/<side_bet>/remove": ADMIN,
    "/office/proposals/<proposal_id>/": ADMIN | ANY_PIT | ANY_AUDITOR,
    "/office/tables/<table_code>/terms/<terms_id>": ADMIN | PIT_HERE,
    "/office/tables/<table_code>/terms/<terms_id>/answer": ADMIN | PIT_HERE,
    "/office/proposals/<proposal_id>/answer": ADMIN | ANY_PIT,
    "/office/staff/": ADMIN,
    "/office/staff/new": ADMIN,
    "/office/staff/<staff_id>": ADMIN,
    "/office/screens/": ADMIN | ANY_PIT,
    "/office/screens/<table_code>": ADMIN | PIT_HERE,
    "/office/screens/<table_code>/unpair/<token_id>": ADMIN | PIT_HERE,
    "/office/import": ADMIN,
    "/office/tokens/": ADMIN,
    "/office/tokens/new": ADMIN,
    "/office/tokens/<token_id>/revoke": ADMIN,
    # The pit
    "/pit/": ANY_PIT,
    "/pit/win": ANY_PIT,
    "/pit/slips": ANY_PIT,
    "/pit/cash": ANY_PIT,
    "/pit/alerts": ANY_PIT,
    "/pit/alerts/<alert_id>/acknowledge": ANY_PIT,
    "/pit/players/": ANY_PIT,
    "/pit/players/new": ANY_PIT,
    "/pit/players/<player_id>": ANY_PIT,
    "/pit/players/twins": ANY_PIT,
    "/pit/players/<player_id>/identification": ANY_PIT,
    "/pit/players/<player_id>/limits": ANY_PIT,
    "/pit/players/<player_id>/exclude": ANY_PIT,
    "/pit/players/<player_id>/somebody-else": ANY_PIT,
    "/pit/players/<player_id>/merge/": ANY_PIT,
    "/pit/players/<player_id>/merge/<other_id>": ANY_PIT,
    "/pit/players/merges/<merge_id>/undo": ANY_PIT,
    "/pit/players/exclusions/<exclusion_id>/names": ANY_PIT,
    "/pit/players/exclusions/<exclusion_id>/lift": ANY_PIT,
    "/pit/devices": ANY_PIT | ADMIN,
    "/pit/tables/<table_code>/": PIT_HERE,
    "/pit/tables/<table_code>/open": PIT_HERE,
    "/pit/tables/<table_code>/spot-count": PIT_HERE,
    "/pit/tables/<table_code>/shift-count": PIT_HERE,
    "/pit/tables/<table_code>/close": PIT_HERE,
    "/pit/tables/<table_code>/counts/<count_id>": PIT_HERE | AUDITOR_HERE,
    "/pit/tables/<table_code>/fill": PIT_HERE,
    "/pit/tables/<table_code>/credit": PIT_HERE,
    "/pit/tables/<table_code>/slips/<number>": PIT_HERE | CAGE_HERE | AUDITOR_HERE,
    "/pit/tables/<table_code>/limits": PIT_HERE,
    "/pit/tables/<table_code>/dealer": PIT_HERE,
    "/pit/tables/<table_code>/seat": PIT_HERE,
    "/pit/tables/<table_code>/halt": PIT_HERE,
    "/pit/tables/<table_code>/resume": PIT_HERE,
    "/pit/tables/<table_code>/rounds/": PIT_HERE,
    "/pit/tables/<table_code>/editor": PIT_HERE,
    "/pit/tables/<table_code>/rounds/<number>/correct": PIT_HERE,
    "/pit/tables/<table_code>/rounds/<number>/void": PIT_HERE,
    "/pit/tables/<table_code>/requests/<number>/approve": PIT_HERE,
    "/pit/tables/<table_code>/requests/<number>/decline": PIT_HERE,
    "/pit/tables/<table_code>/sittings/<sitting_id>/leave": PIT_HERE,
    "/pit/tables/<table_code>/sittings/<sitting_id>/player": PIT_HERE,
    "/pit/tables/<table_code>/sittings/<sitting_id>/move": PIT_HERE,
    "/pit/tables/<table_code>/sittings/<sitting_id>/settle/<amount>": PIT_HERE,
    "/pit/tables/<table_code>/in": PIT_HERE,
    "/pit/tables/<table_code>/look": PIT_HERE,
    "/pit/tables/<table_code>/left": PIT_HERE,
    "/pit/tables/<table_code>/sittings/<sitting_id>/rating": PIT_HERE,
    "/pit/tables/<table_code>/sittings/<sitting_id>/buy-in": PIT_HERE,
    "/pit/tables/<table_code>/sittings/<sitting_id>/reversal": PIT_HERE,
    "/pit/tables/<table_code>/sittings/<sitting_id>/out": PIT_HERE,
    # Incidents. Each page also asks whether its caller may read that one.
    "/pit/incidents/": ANY_PIT | ANY_AUDITOR | WATCHER | {"watcher_elsewhere"},
    "/pit/incidents/new": ANY_PIT,
    "/pit/incidents/<number>": ANY_PIT | ANY_AUDITOR | WATCHER | {"watcher_elsewhere"},
    "/pit/incidents/<number>/player": ANY_PIT,
    "/pit/incidents/<number>/take-over": ANY_PIT,
    "/pit/incidents/<number>/goodwill": ANY_PIT,
    "/pit/tables/<table_code>/goodwill/<goodwill_id>": PIT_HERE | AUDITOR_HERE,
    # The cage and the count room
    "/pit/cage": CAGE_HERE | {"cashier_elsewhere"},
    "/pit/tables/<table_code>/fills/<fill_id>": PIT_HERE | CAGE_HERE | AUDITOR_HERE,
    "/pit/tables/<table_code>/fills/<fill_id>/cancel": PIT_HERE | CAGE_HERE,
    "/pit/tables/<table_code>/slips/<number>/receive": CAGE_HERE,
    "/pit/tables/<table_code>/balance-slips/<number>": PIT_HERE | CAGE_HERE | AUDITOR_HERE,
    "/pit/count-room": COUNTER_HERE | {"counter_elsewhere"},
    "/pit/tables/<table_code>/boxes/<count_id>": COUNTER_HERE,
    # Surveillance
    "/surveillance/": WATCHER,
    "/surveillance/watch-list": WATCHER,
    "/surveillance/floor": WATCHER,
    "/surveillance/tables/<table_code>": WATCHER,
    "/surveillance/players/<player_id>": WATCHER,
    "/surveillance/players/<player_id>.pdf": WATCHER,
    "/surveillance/players/<player_id>/watch": WATCHER,
    "/surveillance/players/<player_id>/unwatch": WATCHER,
    "/surveillance/sittings/<sitting_id>": WATCHER,
    "/surveillance/sittings/<sitting_id>.pdf": WATCHER,
    "/surveillance/sittings/<sitting_id>/acknowledge": WATCHER,
    # The manager
    "/manager/": MANAGER | AUDITOR_HERE,
    "/manager/demand": MANAGER | AUDITOR_HERE,
    "/manager/results.pdf": MANAGER | AUDITOR_HERE,
    "/manager/why/<part>": MANAGER | AUDITOR_HERE,
    "/manager/floor": MANAGER,
    "/manager/plan": MANAGER | AUDITOR_HERE,
    # The audit
    "/audit/days/": ANY_AUDITOR,
    "/audit/days/<day>": ANY_AUDITOR,
    "/audit/": ANY_AUDITOR | ANY_PIT | MANAGER,
    "/audit/rounds/<table_code>/<number>": AUDITOR_HERE | PIT_HERE | WATCHER | MANAGER,
    "/audit/rounds/<table_code>/<number>.pdf": AUDITOR_HERE | PIT_HERE | WATCHER | MANAGER,
    "/audit/players/<player_id>/statement.pdf": ANY_AUDITOR | ANY_PIT,
    "/audit/reports/": ANY_AUDITOR | MANAGER,
    # The pit may also read the dealers' and the ratings reports.
    "/audit/reports/<name>": ANY_AUDITOR | MANAGER,
    "/audit/exports/": ANY_AUDITOR | MANAGER,
    "/audit/exports/<job_id>": ANY_AUDITOR | MANAGER,
    "/audit/exports/<job_id>/discard": ANY_AUDITOR | MANAGER,
    "/audit/inspection": AUDITOR_HERE,
    "/audit/proof/": ANY_AUDITOR,
    "/audit/proof/check": ANY_AUDITOR,
    "/audit/proof/public_key.pem": ANY_AUDITOR,
    "/audit/proof/bundle": ANY_AUDITOR,
    "/sign-out": EVERYBODY,
}

SOCKETS = {
    "/ws/tables/<table_code>": AT_THE_TABLE,
    # The address names no table: an agent gets its token's.
    "/ws/agent": {"agent", "agent_elsewhere"},
    "/ws/surveillance/floor": WATCHER,
    "/ws/surveillance/tables/<table_code>": WATCHER,
    "/ws/manager/floor": MANAGER,
    "/ws/pit/": ANY_PIT,
    "/ws/pit/devices": ANY_PIT | ADMIN,
    "/ws/pit/tables/<table_code>/": PIT_HERE,
}
