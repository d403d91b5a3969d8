//! The files as they will be once our entries are in a hook file, or out of it.

use crate::entries::{self, our_program};
use crate::layout::{Entry, json};
use crate::{Files, HookFileChange, ListedHook, Request, Scope, Setup, SetupError, receipt};

pub(crate) fn install(
    agent: &dyn Setup,
    request: &Request,
    program: &str,
) -> Result<Files, SetupError> {
    let on_disk = Files::default();
    let mut installed =
        with_entries(agent, request, &entries::wanted(agent, program), on_disk.clone())?;
    // Under `sudo` the home may be the user's, where a receipt would leave folders that only root can write.
    if request.scope == Scope::Managed {
        return Ok(installed);
    }
    let bare_before = with_entries(agent, request, &[], on_disk.clone())?;
    let bare_after = with_entries(agent, request, &[], installed.clone())?;
    for (path, bare) in &bare_after.pending {
        let original = on_disk.get(path)?;
        // A file that already had our entries keeps the receipt of the first install.
        if original == bare_before.get(path)? {
            receipt::keep(
                &mut installed,
                &request.home,
                path,
                original.as_deref(),
                bare.as_deref(),
            );
        }
    }
    Ok(installed)
}

pub(crate) fn uninstall(agent: &dyn Setup, request: &Request) -> Result<Files, SetupError> {
    let mut files = with_entries(agent, request, &[], Files::default())?;
    for (path, bare) in files.pending.clone() {
        if bare != crate::files::read(&path)? {
            receipt::redeem(&mut files, &request.home, &path)?;
        }
    }
    Ok(files)
}

/// The files once our entries are exactly `wanted`.
fn with_entries(
    agent: &dyn Setup,
    request: &Request,
    wanted: &[Entry],
    mut files: Files,
) -> Result<Files, SetupError> {
    let locations = request.locations(agent);
    let file = agent.hook_file(&locations, request.scope);
    let layout = agent.layout_of(&file);
    let ours_and_others = |text: &str| -> Result<(Vec<ListedHook>, Vec<ListedHook>), String> {
        let is_ours =
            |hook: &ListedHook| our_program(hook, agent.name(), &request.binary).is_some();
        Ok(layout.list(text)?.into_iter().partition(is_ours))
    };
    let mut change =
        HookFileChange { scope: request.scope, file: file.clone(), ..HookFileChange::default() };
    files.edit(&file, |text| {
        let (ours, others) = ours_and_others(text)?;
        let has = |(event, entry): &Entry| {
            let mut whole = ours.iter().filter(|it| it.narrowed_by.is_none() && !it.is_hidden);
            whole.any(|it| it.event == *event && it.entry == *entry)
        };
        if ours.len() == wanted.len() && wanted.iter().all(has) {
            change.present = ours;
            return Ok(text.into());
        }
        let text = layout.add(&layout.remove(text, &ours)?, wanted)?;
        let (present, others_now) = ours_and_others(&text)?;
        change.moved = others.into_iter().zip(others_now).filter(|(from, to)| from != to).collect();
        (change.removed, change.present) = (ours, present);
        Ok(text)
    })?;
    if !wanted.is_empty() && !agent.tolerance().byte_order_mark {
        files.drop_byte_order_mark(&file);
    }
    if let Some((setting, value)) = agent.managed_pin().filter(|_| request.scope == Scope::Managed)
    {
        files
            .edit(&file, |text| json::pin(text, setting, (!wanted.is_empty()).then_some(value)))?;
    }
    agent.update_other_files(&locations, &change, &mut files)?;
    Ok(files)
}
