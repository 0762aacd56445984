//! Reading a replay as a stream, so that no size that a file claims is ever allocated.

use std::fmt;
use std::io::{self, ErrorKind, Read};

use acron_fixed_loop::Rate;
use acron_input_map::Snapshot;
use anyhow::{Context, Result, bail, ensure};

use super::format::{
    END_TAG, FORMAT_VERSION, MAGIC, MAX_ACTIONS, RATE_TAG, RecordedStep, STEP_TAG,
};
use crate::sim::RATES;

#[derive(Debug)]
pub struct Header {
    pub rules_version: u32,
    pub actions: Vec<String>,
}

#[derive(Debug)]
pub enum Next {
    Step(RecordedStep),
    End,
    /// The file stops without its end mark.
    CutOff,
}

pub struct Reader {
    source: Box<dyn Read>,
    rate: Option<Rate>,
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl Reader {
    pub fn open(source: impl Read + 'static) -> Result<(Self, Header)> {
        let mut reader = Self {
            source: Box::new(source),
            rate: None,
        };
        let mut magic = Vec::new();
        reader
            .source
            .by_ref()
            .take(MAGIC.len() as u64)
            .read_to_end(&mut magic)?;
        ensure!(magic == MAGIC, "it is not a replay");
        match reader.header() {
            Err(error) if is_end_of_file(&error) => bail!("it is cut off inside its header"),
            header => Ok((reader, header?)),
        }
    }

    fn header(&mut self) -> Result<Header> {
        let format = self.number()?;
        ensure!(
            format == FORMAT_VERSION,
            "its format version is {format}, and this build reads {FORMAT_VERSION}"
        );
        let rules_version = self.number()?;
        let count = self.number()?;
        ensure!(
            count <= MAX_ACTIONS,
            "it claims {count} actions, and the limit is {MAX_ACTIONS}"
        );
        let actions = (0..count).map(|_| self.name()).collect::<Result<_>>()?;
        Ok(Header {
            rules_version,
            actions,
        })
    }

    pub fn next(&mut self) -> Result<Next> {
        match self.records() {
            Err(error) if is_end_of_file(&error) => Ok(Next::CutOff),
            next => next,
        }
    }

    fn records(&mut self) -> Result<Next> {
        loop {
            match self.bytes()? {
                [RATE_TAG] => {
                    let rate = Rate::new(self.number()?, self.number()?)?;
                    ensure!(
                        RATES.contains(&rate.hz()),
                        "a rate of {rate} Hz is outside {RATES:?}"
                    );
                    self.rate = Some(rate);
                }
                [STEP_TAG] => {
                    return Ok(Next::Step(RecordedStep {
                        rate: self.rate.context("a step comes before any rate")?,
                        snapshot: Snapshot::from_bytes(self.bytes()?),
                        checksum: u64::from_le_bytes(self.bytes()?),
                    }));
                }
                [END_TAG] => {
                    let rest = self.source.by_ref().take(1).read_to_end(&mut Vec::new())?;
                    ensure!(rest == 0, "more bytes follow an end mark");
                    return Ok(Next::End);
                }
                [tag] => bail!("no record starts with the byte {tag:#04x}"),
            }
        }
    }

    fn name(&mut self) -> Result<String> {
        let [length] = self.bytes()?;
        let mut name = vec![0; usize::from(length)];
        self.source.read_exact(&mut name)?;
        String::from_utf8(name)
            .ok()
            .context("an action's name is not UTF-8")
    }

    fn number(&mut self) -> io::Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.source.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

fn is_end_of_file(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::UnexpectedEof)
}
