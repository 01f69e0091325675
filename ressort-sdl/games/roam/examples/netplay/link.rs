//! A UDP socket that talks to one peer, and listens only where it is told to.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use bincode::Options;
use ggrs::Message;
use ressort_cli::Failure;

/// More than GGRS ever sends at once.
const MOST_BYTES: usize = 4096;

pub(crate) struct Link {
    socket: UdpSocket,
    peer: SocketAddr,
}

impl Link {
    /// Listens on `port` of `listen`, or else of loopback, for `peer` alone.
    pub(crate) fn open(
        listen: Option<IpAddr>,
        port: u16,
        peer: SocketAddr,
    ) -> Result<Self, Failure> {
        let loopback: IpAddr =
            if peer.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        let own = SocketAddr::new(listen.unwrap_or(loopback), port);
        let unreachable = |why: &str, fix| Failure::new(format!("cannot reach {peer}: {why}"), fix);
        if peer.port() == 0 || peer.ip().is_unspecified() || peer.ip().is_multicast() || peer == own
        {
            return Err(unreachable(
                "no other side can be there",
                "give the other's address and port",
            ));
        } else if own.is_ipv4() != peer.is_ipv4() {
            return Err(unreachable("--listen is of another kind", "make both IPv4, or both IPv6"));
        } else if own.ip().is_loopback() && !peer.ip().is_loopback() {
            let fix = "add --listen with this machine's address on that network";
            return Err(unreachable("this side listens only on loopback", fix));
        }
        let socket = UdpSocket::bind(own).map_err(|error| {
            Failure::new(format!("cannot listen on {own}: {error}"), "check --port and --listen")
        })?;
        let connected = socket.connect(peer).and_then(|()| socket.set_nonblocking(true));
        connected.map_err(|error| unreachable(&error.to_string(), "check the address"))?;
        Ok(Self { socket, peer })
    }
}

fn codec() -> impl Options {
    bincode::options().with_limit(MOST_BYTES as u64)
}

impl ggrs::NonBlockingSocket<SocketAddr> for Link {
    /// One that cannot be sent is lost like any other packet, and GGRS sends it again.
    fn send_to(&mut self, message: &Message, _: &SocketAddr) {
        if let Ok(bytes) = codec().serialize(message) {
            let _ = self.socket.send(&bytes);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut buffer) = (Vec::new(), [0; MOST_BYTES]);
        loop {
            match self.socket.recv(&mut buffer) {
                Ok(length) => {
                    let message = codec().deserialize(&buffer[..length]).ok();
                    messages.extend(message.map(|message| (self.peer, message)));
                }
                // The other side was not there for something that was sent earlier.
                Err(error) if error.kind() == ErrorKind::ConnectionRefused => {}
                Err(_) => return messages,
            }
        }
    }
}
