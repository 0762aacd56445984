//! The server and a client in real time, on loopback UDP.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, SystemTime};

use acron_fixed_loop::{Clock, Pacer, Rate, SystemClock};
use anyhow::{Result, ensure};
use renet::{ClientId, RenetClient, RenetServer};
use renet_netcode::{
    ClientAuthentication, NetcodeClientTransport, NetcodeServerTransport, ServerAuthentication,
    ServerConfig,
};

use crate::server::{POLL_RATE, Server};
use crate::{client::Client, game, hands::Hands, protocol};

/// Changes with the rules or the packets.
const PROTOCOL_ID: u64 = 1;
/// How long the server waits with nobody connected, and a client for its presses to be confirmed.
const PATIENCE: Duration = Duration::from_secs(20);

/// Prints its port, serves until `clients` clients have come and gone, and gives each one's presses.
pub fn serve(clients: usize) -> Result<BTreeMap<ClientId, u64>> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = socket.local_addr()?;
    let config = ServerConfig {
        current_time: SystemTime::UNIX_EPOCH.elapsed()?,
        max_clients: 16,
        protocol_id: PROTOCOL_ID,
        public_addresses: vec![address],
        // Anyone who reaches the port may join. A server on a network needs connect tokens.
        authentication: ServerAuthentication::Unsecure,
    };
    let mut transport = NetcodeServerTransport::new(config, socket)?;
    println!("{}", address.port());

    let mut net = RenetServer::new(protocol::connection());
    let (mut server, mut presses) = (Server::new(0)?, BTreeMap::new());
    let (clock, mut pacer) = (SystemClock::new(), Pacer::new(POLL_RATE));
    let mut last_company = Duration::ZERO;
    while presses.len() < clients || net.has_connections() {
        let frame_time = pacer.wait(&clock);
        net.update(frame_time);
        transport.update(frame_time, &mut net)?;
        for (client, played) in server.frame(frame_time, &mut net)? {
            presses.insert(client, played.player.presses);
        }
        transport.send_packets(&mut net);
        if net.has_connections() {
            last_company = clock.now();
        }
        ensure!(
            clock.now() < last_company + PATIENCE,
            "only {} of {clients} clients came",
            presses.len()
        );
    }
    Ok(presses)
}

#[derive(Debug, clap::Args)]
pub struct Visit {
    /// The port that the server printed
    #[arg(long)]
    port: u16,
    /// A number that no other client has, which also seeds the taps
    #[arg(long)]
    id: ClientId,
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(10..=1000))]
    fps: u32,
    /// How long to tap for
    #[arg(long, default_value_t = 5)]
    seconds: u16,
}

impl Visit {
    /// Joins, taps, waits until the server has played all taps, and gives their number.
    pub fn play(&self) -> Result<u64> {
        let authentication = ClientAuthentication::Unsecure {
            protocol_id: PROTOCOL_ID,
            client_id: self.id,
            server_addr: SocketAddr::from((Ipv4Addr::LOCALHOST, self.port)),
            user_data: None,
        };
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        let today = SystemTime::UNIX_EPOCH.elapsed()?;
        let mut transport = NetcodeClientTransport::new(today, authentication, socket)?;

        let (mut net, mut input) = (RenetClient::new(protocol::connection()), game::controls());
        let mut client = Client::new(&mut net, &input)?;
        let length = Duration::from_secs(self.seconds.into());
        let mut hands = Hands::new(self.id, length.as_secs_f64());
        let (clock, mut pacer) = (SystemClock::new(), Pacer::new(Rate::from_hz(self.fps)?));
        let (mut played, mut last_frame) = (Duration::ZERO, None);
        while (played <= length || client.confirmed().presses < hands.taps)
            && clock.now() < length + PATIENCE
        {
            let frame_time = pacer.wait(&clock);
            net.update(frame_time);
            transport.update(frame_time, &mut net)?;
            if last_frame.is_some() {
                played += frame_time;
                hands.play(played.as_secs_f64(), &mut input);
            }
            last_frame = client.frame(frame_time, &mut net, &mut input)?;
            if net.is_connected() {
                transport.send_packets(&mut net)?;
            }
        }
        transport.disconnect();

        let Some(frame) = last_frame else {
            anyhow::bail!("the server on port {} never told its clock", self.port);
        };
        let ([x, y], ..) = frame.own;
        eprintln!(
            "client {} left in step {:.0} at ({x:.1}, {y:.1}), with {} in view",
            self.id,
            frame.position,
            frame.others.len()
        );
        Ok(hands.taps)
    }
}
