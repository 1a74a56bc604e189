//! Where the server listens, and the address that guests are given.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::str::FromStr;

use crate::files::Diagnostic;

const USUAL_PORT: u16 = 2222;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Listen {
    pub interface: Interface,
    pub port: Option<u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Interface {
    #[default]
    Loopback,
    LocalNetwork,
    Address(IpAddr),
}

impl FromStr for Listen {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let interface = |text: &str| match text {
            "" | "localhost" => Some(Interface::Loopback),
            "lan" => Some(Interface::LocalNetwork),
            _ => text.trim_matches(['[', ']']).parse().ok().map(Interface::Address),
        };
        let with_port = || {
            let (address, port) = text.rsplit_once(':').unwrap_or(("", text));
            Some(Self { interface: interface(address)?, port: Some(port.parse().ok()?) })
        };
        let alone = interface(text).map(|interface| Self { interface, port: None });
        alone
            .or_else(with_port)
            .ok_or("write an IP address or `lan`, a port, or both, as in lan:2222")
    }
}

impl Listen {
    /// Opens the port, and gives the address at which guests find it. `earlier_port` is the one in
    /// the invitations that have been sent already.
    pub(super) fn bind(
        self,
        earlier_port: Option<u16>,
    ) -> Result<(TcpListener, SocketAddr), Diagnostic> {
        let (own, told) = self.interface.addresses(&network_addresses())?;
        let wanted = self.port.or(earlier_port);
        let address = SocketAddr::new(own, wanted.unwrap_or(USUAL_PORT));
        let bound = TcpListener::bind(address).or_else(|cause| match (cause.kind(), wanted) {
            (io::ErrorKind::AddrInUse, None) => TcpListener::bind((own, 0)),
            _ => Err(cause),
        });
        let opened = bound.and_then(|listener| {
            let port = listener.local_addr()?.port();
            Ok((listener, SocketAddr::new(told, port)))
        });
        opened.map_err(|cause| {
            Diagnostic::error(format!("cannot listen on {address}: {cause}"))
                .hint("choose another address or port with `motive host --listen`")
        })
    }
}

impl Interface {
    /// The address to listen on, and the one to tell guests, on a machine that has these.
    fn addresses(self, machine: &[Ipv4Addr]) -> Result<(IpAddr, IpAddr), Diagnostic> {
        // Homes use 192.168, and containers 172.16.
        let rank =
            |it: &&Ipv4Addr| [192, 10, 172].iter().position(|&first| first == it.octets()[0]);
        let local = machine.iter().filter(|it| it.is_private()).min_by_key(rank);
        let own = match (self, local) {
            (Self::Loopback, _) => Ipv4Addr::LOCALHOST.into(),
            (Self::Address(address), _) => address,
            (Self::LocalNetwork, Some(&local)) => local.into(),
            (Self::LocalNetwork, None) => {
                return Err(Diagnostic::error("this machine has no address on a local network")
                    .hint("give an address with `motive host --listen`"));
            }
        };
        let public = machine.iter().find(|it| !it.is_private() && !it.is_link_local());
        let any = public.or(local).copied().unwrap_or(Ipv4Addr::LOCALHOST);
        Ok((own, if own.is_unspecified() { any.into() } else { own }))
    }
}

/// Without loopback, and without tunnels such as a VPN.
fn network_addresses() -> Vec<Ipv4Addr> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = all.filter(|it| it.is_oper_up() && !it.is_p2p() && !it.is_loopback());
    usable
        .filter_map(|it| if let IpAddr::V4(address) = it.ip() { Some(address) } else { None })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choice(text: &str, machine: &[&str]) -> Option<String> {
        let machine: Vec<_> = machine.iter().map(|it| it.parse().unwrap()).collect();
        let listen: Listen = text.parse().ok()?;
        let (own, told) = listen.interface.addresses(&machine).ok()?;
        Some(format!("{own} {told} {:?}", listen.port))
    }

    #[test]
    fn only_a_choice_opens_more_than_loopback() {
        let home = ["172.17.0.1", "192.168.1.7", "10.0.0.3"];
        assert_eq!(Listen::default(), "localhost".parse().unwrap());
        for (text, expected) in [
            ("localhost", "127.0.0.1 127.0.0.1 None"),
            ("2200", "127.0.0.1 127.0.0.1 Some(2200)"),
            (":0", "127.0.0.1 127.0.0.1 Some(0)"),
            ("::1", "::1 ::1 None"),
            ("[::1]:22", "::1 ::1 Some(22)"),
            ("lan", "192.168.1.7 192.168.1.7 None"),
            ("lan:9", "192.168.1.7 192.168.1.7 Some(9)"),
            ("0.0.0.0:9", "0.0.0.0 192.168.1.7 Some(9)"),
        ] {
            assert_eq!(choice(text, &home).as_deref(), Some(expected), "{text}");
        }
        for text in ["example.org", "lan:70000", "1.2.3"] {
            assert_eq!(choice(text, &home), None, "{text}");
        }
    }

    #[test]
    fn the_local_network_is_never_a_public_address() {
        assert_eq!(choice("lan", &["203.0.113.5"]), None);
    }
}
