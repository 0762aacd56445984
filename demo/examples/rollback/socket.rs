//! A UDP socket for ggrs that only this machine can reach. ggrs's own listens on every interface.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

use ggrs::{Message, NonBlockingSocket};

/// The size of ggrs's own receive buffer.
const MAX_PACKET_BYTES: usize = 4096;

#[derive(Debug)]
pub struct LoopbackSocket(UdpSocket);

impl LoopbackSocket {
    /// With a port of 0, the system picks a free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, port))?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

impl NonBlockingSocket<SocketAddr> for LoopbackSocket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        let packet = bincode::serialize(message).expect("ggrs's messages serialise");
        // A failed send is a lost packet, which ggrs sends again.
        let _ = self.0.send_to(&packet, address);
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        drain(|buffer| self.0.recv_from(buffer))
    }
}

/// Calls `receive` until no packet is waiting, and keeps the packets that are messages.
fn drain<M: serde::de::DeserializeOwned>(
    mut receive: impl FnMut(&mut [u8]) -> io::Result<(usize, SocketAddr)>,
) -> Vec<(SocketAddr, M)> {
    let (mut buffer, mut messages) = ([0; MAX_PACKET_BYTES], Vec::new());
    loop {
        match receive(&mut buffer) {
            Ok((length, sender)) => {
                let message = bincode::deserialize(&buffer[..length]).ok();
                messages.extend(message.map(|message| (sender, message)));
            }
            // Windows reports here that an earlier packet met a closed port. More may be waiting.
            Err(error) if error.kind() == ErrorKind::ConnectionReset => {}
            Err(_) => return messages,
        }
    }
}

#[test]
fn it_listens_on_loopback_only() {
    let address = LoopbackSocket::bind(0).unwrap().address().unwrap();
    assert_eq!(address.ip(), Ipv4Addr::LOCALHOST);
}

#[test]
fn a_connection_reset_or_a_bad_packet_hides_no_later_message() {
    let sender = SocketAddr::from((Ipv4Addr::LOCALHOST, 1));
    let mut script = [
        Err(ErrorKind::ConnectionReset),
        Ok(1),
        Ok(2),
        Err(ErrorKind::WouldBlock),
    ]
    .into_iter();
    let messages: Vec<(_, u16)> = drain(|buffer| {
        buffer[0] = 7;
        Ok((script.next().unwrap()?, sender))
    });
    assert_eq!(messages, [(sender, 7)]);
}
