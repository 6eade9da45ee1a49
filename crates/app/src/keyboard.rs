//! The keyboard. Keys are bound by position, so the layout under the hand is the same everywhere.

use eframe::egui::{Event, Key};
use mattock_sim::Input;

use crate::{Control, Controls, Device};

fn binding(key: Key) -> Option<Control> {
    Some(match key {
        Key::ArrowLeft => Control::Play(Input::LEFT),
        Key::ArrowRight => Control::Play(Input::RIGHT),
        Key::ArrowUp => Control::Play(Input::UP),
        Key::ArrowDown => Control::Play(Input::DOWN),
        Key::Z | Key::Space => Control::Play(Input::JUMP),
        Key::X => Control::Play(Input::ACT),
        Key::ShiftLeft | Key::ShiftRight => Control::Play(Input::RUN),
        Key::A => Control::Play(Input::TOOL_1),
        Key::S => Control::Play(Input::TOOL_2),
        Key::Escape | Key::P => Control::Pause,
        Key::Enter => Control::Confirm,
        Key::R => Control::Restart,
        Key::M => Control::Mute,
        Key::F11 => Control::Fullscreen,
        _ => return None,
    })
}

pub(crate) fn handle(event: &Event, controls: &mut Controls) {
    if let Event::Key { key, physical_key, pressed, repeat: false, .. } = *event {
        let key = physical_key.unwrap_or(key);
        binding(key).inspect(|&control| controls.set(Device::Keyboard, key as u32, control, pressed));
    }
}
