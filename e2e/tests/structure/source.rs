//! Reads a crate's modules, and notes the paths that each one mentions.
//!
//! This works on syntax alone, which needs no compiler. So it cannot see where a method or a macro
//! that is called by its bare name comes from.

use camino::{Utf8Path, Utf8PathBuf};
use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ImplItem, Item, ItemMod, Lit, Meta, Type, UseTree};

/// The segments of a path. The last one of a glob import is `*`.
pub type Path = Vec<String>;

/// One module, without what is compiled only for tests.
pub struct Module {
    /// Its path below the crate's root.
    pub path: Path,
    pub file: Utf8PathBuf,
    /// Each name that it defines or imports, with the paths that this mentions.
    pub names: Vec<(String, Vec<Path>)>,
}

/// Every module of the crate, its root first.
pub fn read(root: &Utf8Path) -> Vec<Module> {
    module(Path::new(), root, root.parent().unwrap(), &parse(root))
}

fn parse(file: &Utf8Path) -> Vec<Item> {
    let text = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{file}: {error}"));
    syn::parse_file(&text).unwrap_or_else(|error| panic!("{file}: {error}")).items
}

/// A module and those inside it, whose files are in `folder`.
fn module(path: Path, file: &Utf8Path, folder: &Utf8Path, items: &[Item]) -> Vec<Module> {
    let (mut names, mut inner) = (Vec::new(), Vec::new());
    for item in items.iter().filter(|item| !is_for_tests(attributes(item))) {
        match item {
            Item::Mod(child) => inner.extend(child_module(&path, file, folder, child)),
            Item::Use(import) => {
                let imported = imports(&import.tree, &[]).into_iter();
                names.extend(imported.map(|(name, path)| (name, vec![path])));
            }
            _ => {
                let mut mentions = Mentions::default();
                mentions.visit_item(item);
                names.push((defined_name(item).unwrap_or_default(), mentions.0));
            }
        }
    }
    inner.insert(0, Module { path, file: file.into(), names });
    inner
}

fn child_module(parent: &Path, file: &Utf8Path, folder: &Utf8Path, child: &ItemMod) -> Vec<Module> {
    let name = child.ident.to_string();
    let own_folder = folder.join(&name);
    let path = [parent.clone(), vec![name]].concat();
    if let Some((_, items)) = &child.content {
        return module(path, file, &own_folder, items);
    }
    if let Some(moved_to) = child.attrs.iter().find_map(path_attribute) {
        let file = file.with_file_name(moved_to);
        return module(path, &file, file.parent().unwrap(), &parse(&file));
    }
    let beside = own_folder.with_extension("rs");
    let file = if beside.exists() { beside } else { own_folder.join("mod.rs") };
    module(path, &file, &own_folder, &parse(&file))
}

fn path_attribute(attribute: &Attribute) -> Option<String> {
    let pair =
        attribute.meta.require_name_value().ok().filter(|pair| pair.path.is_ident("path"))?;
    let Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) = &pair.value else { return None };
    Some(text.value())
}

/// Each name that a `use` brings in, with its full path.
fn imports(tree: &UseTree, above: &[String]) -> Vec<(String, Path)> {
    let with = |last: String| -> Path {
        let is_redundant = last == "self" && !above.is_empty();
        above.iter().cloned().chain((!is_redundant).then_some(last)).collect()
    };
    match tree {
        UseTree::Path(step) => imports(&step.tree, &with(step.ident.to_string())),
        UseTree::Group(group) => group.items.iter().flat_map(|tree| imports(tree, above)).collect(),
        UseTree::Rename(alias) => vec![(alias.rename.to_string(), with(alias.ident.to_string()))],
        UseTree::Glob(_) => vec![("*".into(), with("*".into()))],
        UseTree::Name(name) => {
            let path = with(name.ident.to_string());
            vec![(path.last().unwrap().clone(), path)]
        }
    }
}

/// An `impl` counts as part of its type.
fn defined_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Impl(item) => match &*item.self_ty {
            Type::Path(named) => &named.path.segments.last()?.ident,
            _ => return None,
        },
        _ => return None,
    };
    Some(name.to_string())
}

fn attributes(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.any(|condition| condition.parse_args().is_ok_and(|meta| needs_test(&meta)))
}

/// `test`, or an `all(...)` with it.
fn needs_test(condition: &Meta) -> bool {
    match condition {
        Meta::List(all) if all.path.is_ident("all") => all
            .parse_args_with(syn::punctuated::Punctuated::<Meta, syn::Token![,]>::parse_terminated)
            .is_ok_and(|parts| parts.iter().any(needs_test)),
        other => other.path().is_ident("test"),
    }
}

#[derive(Default)]
struct Mentions(Vec<Path>);

impl Visit<'_> for Mentions {
    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        self.0.extend(imports(&import.tree, &[]).into_iter().map(|(_, path)| path));
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(method) if is_for_tests(&method.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan(call.tokens.clone());
    }

    /// Such as `#[serde(with = "crate::module")]`. A doc comment is no list.
    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        let unquoted = list.tokens.to_string().replace('"', " ");
        self.scan(unquoted.parse().unwrap_or_else(|_| list.tokens.clone()));
    }

    /// Who may see an item says nothing of what the item needs.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

impl Mentions {
    /// Finds the paths in tokens that have no grammar until a macro expands them.
    fn scan(&mut self, tokens: TokenStream) {
        let mut colons = 0;
        for token in tokens {
            match (&token, self.0.last_mut()) {
                (TokenTree::Ident(name), Some(path)) if colons == 2 => path.push(name.to_string()),
                (TokenTree::Ident(name), _) => self.0.push(vec![name.to_string()]),
                (TokenTree::Group(group), _) => self.scan(group.stream()),
                _ => {}
            }
            let is_colon = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':');
            colons = if is_colon { colons + 1 } else { 0 };
        }
    }
}
