use crate::msg::Status;

/// The `code` of a response. Below 600 they follow HTTP; the rest are Lord of Pomelo's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Ok = 200,
    TooLarge = 413,
    RateLimited = 429,
    Refused = 500,
    /// A taken name at `/register`, or a wrong password at `/login`.
    Credentials = 501,
    /// The server cannot do it now, and changed nothing. Try again.
    Unavailable = 503,
    BadToken = 1001,
    ExpiredToken = 1002,
    UnknownUser = 1003,
}

impl Code {
    pub const OK: u32 = Code::Ok as u32;

    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { code: self as u32, message: message.to_string() }
    }
}

/// A request was turned down and changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} (code {code})")]
pub struct Refusal {
    pub code: u32,
    pub message: String,
}

impl Refusal {
    pub fn new(message: impl ToString) -> Self {
        Code::Refused.because(message)
    }

    pub fn is(&self, code: Code) -> bool {
        self.code == code as u32
    }
}

impl From<Refusal> for Status {
    fn from(Refusal { code, message }: Refusal) -> Self {
        Status { code, message }
    }
}

impl Status {
    pub fn ok() -> Self {
        Status { code: Code::OK, message: String::new() }
    }

    pub fn into_result(self) -> Result<(), Refusal> {
        if self.code == Code::OK { Ok(()) } else { Err(Refusal { code: self.code, message: self.message }) }
    }
}
