from pathlib import Path

from devices.simulator import SimulatedDevice


def test_an_unplugged_devices_port_never_leads_to_a_later_device():
    with SimulatedDevice("barcode") as gone:
        assert Path(gone.port).exists()
    with SimulatedDevice("barcode"):
        assert not Path(gone.port).exists()
