//! What code does, in the terms of the shell.

use crate::field::Field;

#[derive(Clone, PartialEq)]
pub struct Action {
    pub deed: Deed,
    /// The function that does it: `shutil.rmtree`.
    pub function: String,
    /// The folder that it happens in, if the code has chosen one.
    pub folder: Option<Field>,
    /// It happens whenever the program gets to its end.
    pub is_certain: bool,
    /// What it reads or gives is printed.
    pub is_shown: bool,
}

#[derive(Clone, PartialEq)]
pub enum Deed {
    Read(Field),
    /// The file is replaced, or added to. The text is there if it is known.
    Write {
        path: Field,
        appends: bool,
        text: Option<Field>,
    },
    /// The file is read and written back.
    Edit(Field),
    /// The code does by itself what these words would do: `rm -r a`.
    Like(Vec<Field>),
    /// The code looks at this variable of the environment, or at all.
    Environment(Option<String>),
    Run(Command),
}

/// A process that the code starts.
#[derive(Clone, Default, PartialEq)]
pub struct Command {
    /// The program and its arguments, or one shell line.
    pub words: Vec<Field>,
    pub is_line: bool,
    pub input: Option<Field>,
    /// Each is `NAME=value`.
    pub settings: Vec<Field>,
    /// The code fails if the process does.
    pub is_checked: bool,
}
