//! The functions that are understood, by their full names in each language.

use crate::code::Language;

#[derive(Clone, Copy)]
pub enum Function {
    File(File),
    Path(Path),
    Process(Process),
    Print,
    /// Gives its first argument, or something with the same items.
    Same,
    /// Gives its first argument as text.
    Text,
    /// Gives another form of its arguments, so printing that shows them.
    Converts,
    /// The method of this name, on its first argument.
    Method(&'static str),
    Member,
    Map,
    Enumerate,
    Import,
    Variable,
    SplitWords,
    Evaluate,
    Exit,
    /// Connects to a database that this program is a client of, and takes SQL after these words.
    Connect(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub enum File {
    /// The mode is the second argument.
    Open,
    /// The mode is the second argument, or the start of the path; a handle comes first.
    PerlOpen,
    Read,
    Write,
    Append,
    /// Opens for writing, or writes data that is not text.
    Create,
    /// Replaces each file with what the code prints, if it is asked to.
    InPlace,
    /// Writes its second argument to the open file that is its first, or the other way round.
    Dump,
    /// Like these words, with each argument as an operand.
    Each(&'static str),
    /// Like these words, with the first argument; `recursive` adds `-r`.
    One(&'static str),
    /// Like these words, with the first two arguments.
    Two(&'static str),
    /// Empties a folder.
    Empty,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Path {
    /// Python's `Path`, from its parts.
    Object,
    /// An absolute part starts the path anew.
    Join,
    /// An absolute part is added like any other.
    Append,
    Absolute,
    Folder,
    Name,
    ExpandHome,
    Home,
    Current,
    Enter,
    TemporaryFolder,
    NewTemporary,
    /// A path beside the file that is its second argument, as with `new URL`.
    Beside,
    Glob,
    /// The names in a folder.
    List,
    Walk,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Process {
    pub takes: Takes,
    /// Its output goes where the program's does, unless an option says otherwise.
    pub inherits: bool,
    /// Its failure is an error.
    pub is_checked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Line,
    /// A list of words, or with the option `shell` a line.
    List,
    /// The program, and a list of its arguments.
    ProgramAndList,
    /// Each word as an argument; a single one is a line.
    Words,
    /// The program, and a list that starts with its name again.
    Exec,
}

const fn process(takes: Takes, inherits: bool, is_checked: bool) -> Function {
    Function::Process(Process { takes, inherits, is_checked })
}

use Function::{File as F, Path as P};

#[rustfmt::skip]
const PYTHON: &[(&str, Function)] = &[
    ("open os.open io.open codecs.open gzip.open bz2.open lzma.open aiofiles.open Path.open", F(File::Open)),
    ("Path.read_text Path.read_bytes dotenv.dotenv_values pandas.read_csv pandas.read_json", F(File::Read)),
    ("Path.write_text Path.write_bytes", F(File::Write)),
    ("os.truncate numpy.save numpy.savetxt matplotlib.pyplot.savefig", F(File::Create)),
    ("fileinput.input fileinput.FileInput", F(File::InPlace)),
    ("json.dump yaml.dump yaml.safe_dump toml.dump tomli_w.dump tomlkit.dump pickle.dump", F(File::Dump)),
    ("os.remove os.unlink Path.unlink", F(File::One("rm"))),
    ("shutil.rmtree", F(File::One("rm -r"))),
    ("os.rmdir os.removedirs Path.rmdir", F(File::One("rmdir"))),
    ("os.mkdir os.makedirs Path.mkdir", F(File::One("mkdir"))),
    ("Path.touch", F(File::One("touch"))),
    ("os.chmod Path.chmod", F(File::One("chmod MODE"))),
    ("shutil.move", F(File::Two("mv"))),
    ("os.rename os.renames os.replace Path.rename Path.replace", F(File::Two("mv -T"))),
    ("shutil.copy shutil.copy2 shutil.copyfile", F(File::Two("cp"))),
    ("shutil.copytree", F(File::Two("cp -r -T"))),
    ("os.symlink os.link", F(File::Two("ln -T"))),
    ("Path PurePath PosixPath Path.joinpath", P(Path::Object)),
    ("os.path.join", P(Path::Join)),
    ("os.path.abspath os.path.realpath Path.resolve Path.absolute", P(Path::Absolute)),
    ("os.path.dirname", P(Path::Folder)),
    ("os.path.basename", P(Path::Name)),
    ("os.path.expanduser os.path.expandvars Path.expanduser", P(Path::ExpandHome)),
    ("Path.home", P(Path::Home)),
    ("os.getcwd Path.cwd", P(Path::Current)),
    ("os.chdir", P(Path::Enter)),
    ("tempfile.gettempdir", P(Path::TemporaryFolder)),
    ("tempfile.mkdtemp tempfile.mktemp tempfile.TemporaryDirectory", P(Path::NewTemporary)),
    ("glob.glob glob.iglob", P(Path::Glob)),
    ("os.listdir", P(Path::List)),
    ("os.walk", P(Path::Walk)),
    ("os.system", process(Takes::Line, true, false)),
    ("os.popen subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell pexpect.run pexpect.spawn", process(Takes::Line, false, false)),
    ("subprocess.run subprocess.call subprocess.Popen", process(Takes::List, true, false)),
    ("subprocess.check_call", process(Takes::List, true, true)),
    ("subprocess.check_output", process(Takes::List, false, true)),
    ("asyncio.create_subprocess_exec", process(Takes::Words, true, false)),
    ("os.execv os.execvp os.execve os.execvpe", process(Takes::Exec, true, true)),
    ("print pprint.pprint pprint.pp rich.print sys.stdout.write sys.stderr.write sys.stdout.writelines sys.stdout.buffer.write click.echo logging.info logging.warning logging.error", Function::Print),
    ("list tuple sorted set reversed iter os.path.normpath tqdm.tqdm asyncio.run shutil.which", Function::Same),
    ("str os.fspath shlex.quote textwrap.dedent", Function::Text),
    ("repr dict next zip filter json.load json.loads json.dumps yaml.load yaml.safe_load tomllib.load tomllib.loads toml.load csv.reader csv.DictReader base64.b64encode base64.b64decode re.sub re.findall re.search re.match re.finditer re.split", Function::Converts),
    ("getattr", Function::Member),
    ("map", Function::Map),
    ("enumerate", Function::Enumerate),
    ("__import__ importlib.import_module", Function::Import),
    ("os.getenv", Function::Variable),
    ("shlex.split", Function::SplitWords),
    ("exec eval", Function::Evaluate),
    ("exit quit sys.exit os._exit", Function::Exit),
    ("sqlite3.connect", Function::Connect("sqlite3")),
    ("duckdb.connect", Function::Connect("duckdb")),
    ("psycopg.connect psycopg2.connect asyncpg.connect", Function::Connect("psql -c")),
    ("pymysql.connect MySQLdb.connect mysql.connector.connect", Function::Connect("mysql -e")),
];

/// A name is also found with `Sync` at its end.
#[rustfmt::skip]
const JAVASCRIPT: &[(&str, Function)] = &[
    ("fs.open", F(File::Open)),
    ("fs.readFile fs.createReadStream fs.readJson Deno.readTextFile Deno.readFile Path.text Path.json Path.bytes", F(File::Read)),
    ("fs.writeFile fs.outputFile Bun.write Deno.writeTextFile Deno.writeFile Path.write", F(File::Write)),
    ("fs.appendFile", F(File::Append)),
    ("fs.createWriteStream fs.truncate fs.writeJson fs.outputJson Deno.create Deno.truncate", F(File::Create)),
    ("fs.rm fs.unlink Deno.remove Path.delete Path.unlink", F(File::One("rm"))),
    ("fs.remove rimraf rimraf.sync rimraf.rimraf", F(File::One("rm -r"))),
    ("fs.rmdir", F(File::One("rmdir"))),
    ("fs.emptyDir", F(File::Empty)),
    ("fs.mkdir fs.ensureDir Deno.mkdir", F(File::One("mkdir"))),
    ("fs.chmod Deno.chmod", F(File::One("chmod MODE"))),
    ("fs.rename fs.move Deno.rename", F(File::Two("mv -T"))),
    ("fs.copyFile Deno.copyFile", F(File::Two("cp"))),
    ("fs.cp fs.copy", F(File::Two("cp -r -T"))),
    ("fs.symlink fs.link", F(File::Two("ln -T"))),
    ("Bun.file", P(Path::Object)),
    ("path.join", P(Path::Append)),
    ("path.resolve fs.realpath", P(Path::Absolute)),
    ("path.dirname", P(Path::Folder)),
    ("path.basename", P(Path::Name)),
    ("os.homedir", P(Path::Home)),
    ("process.cwd Deno.cwd", P(Path::Current)),
    ("process.chdir Deno.chdir", P(Path::Enter)),
    ("os.tmpdir", P(Path::TemporaryFolder)),
    ("fs.mkdtemp Deno.makeTempDir Deno.makeTempFile", P(Path::NewTemporary)),
    ("URL url.URL", P(Path::Beside)),
    ("fs.glob glob glob.sync glob.glob", P(Path::Glob)),
    ("fs.readdir", P(Path::List)),
    ("child_process.execSync execa.execaCommand", process(Takes::Line, false, true)),
    ("child_process.exec", process(Takes::Line, false, false)),
    ("$ Bun.$ zx.$ execa.$ shelljs.exec", process(Takes::Line, true, false)),
    ("child_process.execFileSync", process(Takes::ProgramAndList, false, true)),
    ("child_process.execFile child_process.spawn execa execa.execa Deno.Command", process(Takes::ProgramAndList, false, false)),
    ("Bun.spawn Deno.run", process(Takes::List, false, false)),
    ("console.log console.error console.info console.warn console.dir console.table process.stdout.write process.stderr.write", Function::Print),
    ("util.promisify Array.from Set Promise.all Promise.resolve path.normalize url.fileURLToPath", Function::Same),
    ("String Buffer.from", Function::Text),
    ("JSON.parse JSON.stringify Object.fromEntries Object.assign util.inspect dotenv.parse btoa atob", Function::Converts),
    ("Object.keys", Function::Method("keys")),
    ("Object.values", Function::Method("values")),
    ("Object.entries", Function::Method("items")),
    ("require import", Function::Import),
    ("Deno.env.get", Function::Variable),
    ("eval", Function::Evaluate),
    ("process.exit Deno.exit", Function::Exit),
    ("better-sqlite3 sqlite.Database sqlite3.Database", Function::Connect("sqlite3")),
    ("pg.Client pg.Pool", Function::Connect("psql -c")),
    ("mysql.createConnection mysql2.createConnection", Function::Connect("mysql -e")),
];

#[rustfmt::skip]
const OTHER: &[(&str, Function)] = &[
    ("fopen File.open File.new", F(File::Open)),
    ("open", F(File::PerlOpen)),
    ("File.read File.readlines IO.read file_get_contents read_file", F(File::Read)),
    ("File.write IO.write file_put_contents write_file", F(File::Write)),
    ("unlink File.delete File.unlink FileUtils.rm FileUtils.rm_f", F(File::Each("rm"))),
    ("rmtree remove_tree File::Path::rmtree File::Path::remove_tree FileUtils.rm_r FileUtils.rm_rf FileUtils.rmtree FileUtils.remove_dir FileUtils.remove_entry", F(File::Each("rm -r"))),
    ("rmdir Dir.rmdir Dir.delete", F(File::One("rmdir"))),
    ("rename File.rename", F(File::Two("mv -T"))),
    ("move File::Copy::move FileUtils.mv FileUtils.move", F(File::Two("mv"))),
    ("copy File::Copy::copy FileUtils.cp FileUtils.copy", F(File::Two("cp"))),
    ("FileUtils.cp_r", F(File::Two("cp -r"))),
    ("File.join", P(Path::Append)),
    ("File.expand_path", P(Path::ExpandHome)),
    ("glob Dir.glob", P(Path::Glob)),
    ("chdir Dir.chdir", P(Path::Enter)),
    ("system exec passthru spawn Kernel.system", process(Takes::Words, true, false)),
    ("shell_exec popen IO.popen", process(Takes::Line, false, false)),
    ("print puts say echo printf p pp print_r var_dump", Function::Print),
];

pub fn function(language: Language, name: &str) -> Option<Function> {
    let table = match language {
        Language::Python => PYTHON,
        Language::JavaScript => JAVASCRIPT,
        Language::Other => OTHER,
    };
    let find = |name: &str| {
        let has = |names: &str| names.contains(name) && names.split(' ').any(|own| own == name);
        table.iter().find(|(names, _)| has(names)).map(|(_, function)| *function)
    };
    find(name).or_else(|| find(name.strip_suffix("Sync").or(name.strip_prefix("pathlib."))?))
}

/// One name for the modules that have the same functions.
pub fn module(name: &str) -> &str {
    let bare = ["node:", "bun:", "npm:"].iter().find_map(|scheme| name.strip_prefix(scheme));
    match bare.unwrap_or(name) {
        "fs/promises" | "fs-extra" | "graceful-fs" => "fs",
        "path/posix" => "path",
        "mysql2/promise" => "mysql2",
        "bun" => "Bun",
        name => name,
    }
}
