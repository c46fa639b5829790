"""The addresses at which other machines may reach this one. Nothing is sent to find them."""

from __future__ import annotations

import socket
from ipaddress import ip_address

import psutil

from framework.platform.quic.invite import LOOPBACK

# How the interfaces of containers, virtual machines and tunnels are named on Linux, macOS and Windows.
_VIRTUAL_PREFIXES = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "incus", "cni", "podman", "flannel"),
    *("dummy", "bridge", "vnic", "awdl", "llw", "tun", "tap", "utun", "wg", "zt", "ipsec", "ham"),
)
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "tailscale", "zerotier", "wireguard", "teredo", "bluetooth")


def find_addresses(with_ipv6: bool) -> list[str]:
    """Those of the interfaces that are up, likeliest first. Loopback is given only if there is no other."""
    statuses, ranked = psutil.net_if_stats(), []
    families = (socket.AF_INET6, socket.AF_INET) if with_ipv6 else (socket.AF_INET,)
    for name, entries in psutil.net_if_addrs().items():
        if name in statuses and not statuses[name].isup:
            continue
        is_virtual = name.lower().startswith(_VIRTUAL_PREFIXES) or any(each in name.lower() for each in _VIRTUAL_WORDS)
        for entry in (each for each in entries if each.family in families):
            address = ip_address(entry.address.partition("%")[0])
            # IPv6's link-local addresses need the name of an interface on the client, which an invite cannot give.
            if not (address.is_loopback or address.is_unspecified or (address.version == 6 and address.is_link_local)):
                is_gateway = address.packed[-1] == 1  # as this machine is to its own virtual networks
                rank = address.is_link_local, is_virtual, families.index(entry.family), is_gateway
                ranked.append((rank, str(address)))
    return [address for _, address in sorted(ranked, key=lambda each: each[0])] or [LOOPBACK]
