//! What the controls are called on the device in hand.

use mattock_draw::Art;

use crate::Device;

/// Each control, with its name on the keyboard and on a gamepad.
const NAMES: [(&str, &str, &str); 7] = [
    ("{jump}", "Z", "A"),
    ("{act}", "X", "X"),
    ("{run}", "Shift", "RT"),
    ("{tool-1}", "A", "B"),
    ("{tool-2}", "S", "Y"),
    ("{pause}", "Esc", "Start"),
    ("{restart}", "R", "Back"),
];

/// Text with each `{control}` in it named for a device.
pub(super) fn spell(text: &str, device: Device) -> String {
    NAMES.iter().fold(text.to_owned(), |text, &(control, key, button)| {
        text.replace(control, if device == Device::Keyboard { key } else { button })
    })
}

/// The game's controls: their keys, and what they do.
pub(super) fn controls(art: &Art, device: Device) -> Vec<(String, String)> {
    art.hud.controls.iter().take(10).map(|(does, keys)| (spell(keys, device), does.clone())).collect()
}
