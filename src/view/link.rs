//! What the window and the driver say to each other, and the mailbox between them.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::run::Status;
use super::studio::Picture;
use super::viewport::Look;
use crate::diagnostic::{Diagnostic, Message};
use crate::limits::{Interrupt, Steps};
use crate::space::{Pos, State};

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Forward(Steps),
    Back(Steps),
    /// Steps a second.
    Speed(u32),
    Look(Look),
    /// Forgets how far an infinite world has reached.
    Refit,
    /// Paints a line of cells. A stroke that starts on a cell in `state` erases instead.
    Paint {
        from: Pos,
        to: Pos,
        state: State,
        is_start: bool,
    },
    SetParam(usize, f64),
    /// Explains what was under the pointer in the picture of `step`.
    Ask {
        target: Target,
        step: Steps,
    },
    /// Closes the explanation and the remarks.
    Dismiss,
    Restart {
        is_reseeded: bool,
    },
    Reload,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Cell(Pos),
    /// Whichever cube covers this pixel of the picture.
    Cube([i64; 2]),
}

/// All that the window shows.
pub struct Report {
    pub status: Status,
    /// Left out if the world could not be drawn.
    pub picture: Option<Picture>,
    pub is_playing: bool,
    pub speed: u32,
    pub notices: Notices,
    /// How many orders it takes into account.
    pub orders: u64,
}

#[derive(Clone, Default)]
pub struct Notices {
    /// The mistakes in the file as it is saved now.
    pub file: Vec<Diagnostic>,
    /// Why the last step, or the last order, failed.
    pub failure: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub remarks: Vec<Message>,
}

#[derive(Default)]
struct Mail {
    orders: Vec<Order>,
    sent: u64,
    is_playing: bool,
    is_closed: bool,
    /// There is something that the driver has not seen.
    is_fresh: bool,
    /// The driver is in work that can be cut short without loss.
    is_stepping: bool,
    busy_since: Option<Instant>,
    report: Option<Report>,
}

impl Order {
    /// Whether it makes the step under way pointless.
    fn is_urgent(&self) -> bool {
        matches!(self, Self::Restart { .. } | Self::Reload)
    }

    /// Whether it makes an order just before it pointless.
    fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::SetParam(param, _), Self::SetParam(other, _)) => param == other,
            (Self::Look(_), Self::Look(_)) | (Self::Reload, Self::Reload) => true,
            _ => false,
        }
    }
}

#[derive(Clone)]
pub struct Link {
    shared: Arc<(Mutex<Mail>, Condvar)>,
    interrupt: Interrupt,
}

/// The window's end.
impl Link {
    /// `interrupt` is the one that the session polls.
    pub fn new(interrupt: Interrupt) -> Self {
        Self { shared: Arc::default(), interrupt }
    }

    pub fn send(&self, order: Order) {
        self.post(order.is_urgent(), |mail| {
            mail.orders.pop_if(|last| order.replaces(last));
            mail.orders.push(order);
            mail.sent += 1;
        });
    }

    /// Pausing cuts a slow step short, which leaves the world as it was before it.
    pub fn set_playing(&self, is_playing: bool) {
        self.post(!is_playing, |mail| mail.is_playing = is_playing);
    }

    pub fn close(&self) {
        self.post(true, |mail| mail.is_closed = true);
    }

    pub fn is_playing(&self) -> bool {
        self.mail().is_playing
    }

    pub fn is_closed(&self) -> bool {
        self.mail().is_closed
    }

    pub fn orders_sent(&self) -> u64 {
        self.mail().sent
    }

    /// How long the driver has been at one piece of work.
    pub fn busy_for(&self) -> Option<Duration> {
        self.mail().busy_since.map(|since| since.elapsed())
    }

    pub fn take_report(&self) -> Option<Report> {
        let mut report = None;
        if !self.has_room() {
            self.post(false, |mail| report = mail.report.take());
        }
        report
    }

    fn post(&self, is_urgent: bool, change: impl FnOnce(&mut Mail)) {
        let mut mail = self.mail();
        change(&mut mail);
        mail.is_fresh = true;
        if is_urgent && mail.is_stepping {
            self.interrupt.raise();
        }
        self.shared.1.notify_one();
    }

    fn mail(&self) -> MutexGuard<'_, Mail> {
        self.shared.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The driver's end.
impl Link {
    /// Waits for news, or for `patience`. Gives the orders, and how many have been sent in all.
    pub fn receive(&self, patience: Duration) -> (Vec<Order>, u64) {
        let mut mail = self.mail();
        mail.busy_since = None;
        let waited = self.shared.1.wait_timeout_while(mail, patience, |mail| !mail.is_fresh);
        let (mut mail, _) = waited.unwrap_or_else(PoisonError::into_inner);
        (mail.is_fresh, mail.busy_since) = (false, Some(Instant::now()));
        (std::mem::take(&mut mail.orders), mail.sent)
    }

    /// Runs `work`, which a pause or an urgent order interrupts. `is_play` says that a pause just before does too.
    pub fn stepping<T>(&self, is_play: bool, work: impl FnOnce() -> T) -> T {
        let mut mail = self.mail();
        mail.is_stepping = true;
        if is_play && !mail.is_playing || mail.orders.iter().any(Order::is_urgent) {
            self.interrupt.raise();
        }
        drop(mail);
        let done = work();
        let mut mail = self.mail();
        mail.is_stepping = false;
        self.interrupt.clear();
        done
    }

    /// Whether the window has taken the last report.
    pub fn has_room(&self) -> bool {
        self.mail().report.is_none()
    }

    pub fn publish(&self, report: Report) {
        self.mail().report = Some(report);
    }
}
