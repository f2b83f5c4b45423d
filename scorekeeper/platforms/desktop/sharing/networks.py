"""The addresses at which phones could reach this machine."""

from ipaddress import IPv4Address

from scorekeeper.play.sharing import Network
from scorekeeper.rules.errors import ScorekeeperError


def chosen_network(address: str) -> Network:
    """The value of --share-host, which goes into the link and so must be one real address."""
    try:
        parsed = IPv4Address("127.0.0.1" if address == "localhost" else address)
    except ValueError:
        parsed = None
    if parsed is None or parsed.is_unspecified or parsed.is_multicast or parsed.is_reserved:
        raise ScorekeeperError(
            f"--share-host cannot be “{address}”: give one IPv4 address of this machine, "
            "such as 192.168.1.20."
        )
    return Network(str(parsed))


def own_networks() -> list[Network]:
    """Home routers hand out 192.168 addresses; containers and VPNs mostly use other ranges."""
    import ifaddr

    found = {
        IPv4Address(each.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    }
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)]
    usable.sort(key=lambda ip: (not str(ip).startswith("192.168."), not ip.is_private, ip))
    return [Network(str(ip), found[ip]) for ip in usable]
