"""`cutcard agent`"""

import argparse

from devices.agent.agent import Agent
from devices.commands.options import AgentOptions, add_agent_options
from devices.commands.until_stopped import run_until_stopped, wrong_call


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "cutcard agent", description="Reads one table's devices and delivers to the server."
    )
    add_agent_options(parser)
    try:
        config = AgentOptions(parser.parse_args(arguments)).config()
    except ValueError as error:
        return wrong_call(error)
    return run_until_stopped(Agent(config).run())
