//! Gamepads, which may come and go at any time.

use gilrs::{Axis, Button, EventType, Gilrs};
use mattock_sim::Input;

use crate::{Control, Controls, Device};

/// How far the stick must lean. Up and down need more, so that running never turns into crawling.
const SIDEWAYS: f32 = 0.35;
const UPRIGHT: f32 = 0.65;
/// The stick's switch; a button's is its own number.
const STICK: u32 = u32::MAX;

/// None where the system offers no way to read them.
pub(crate) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        Self(Gilrs::new().ok())
    }

    pub fn poll(&mut self, controls: &mut Controls) {
        while let Some(event) = self.0.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) => press(button, true, controls),
                EventType::ButtonReleased(button, _) => press(button, false, controls),
                EventType::AxisChanged(axis, value, _) => lean(axis, value, controls),
                EventType::Disconnected => controls.release(Device::Gamepad),
                _ => {}
            }
        }
    }
}

fn press(button: Button, down: bool, controls: &mut Controls) {
    let control = match button {
        Button::DPadLeft => Control::Play(Input::LEFT),
        Button::DPadRight => Control::Play(Input::RIGHT),
        Button::DPadUp => Control::Play(Input::UP),
        Button::DPadDown => Control::Play(Input::DOWN),
        Button::South => Control::Play(Input::JUMP),
        Button::West => Control::Play(Input::ACT),
        Button::East => Control::Play(Input::TOOL_1),
        Button::North => Control::Play(Input::TOOL_2),
        Button::LeftTrigger | Button::LeftTrigger2 | Button::RightTrigger | Button::RightTrigger2 => {
            Control::Play(Input::RUN)
        }
        Button::Start => Control::Pause,
        Button::Select => Control::Restart,
        _ => return,
    };
    controls.set(Device::Gamepad, button as u32, control, down);
}

/// In gilrs, up is positive.
fn lean(axis: Axis, value: f32, controls: &mut Controls) {
    let (negative, positive, threshold) = match axis {
        Axis::LeftStickX => (Input::LEFT, Input::RIGHT, SIDEWAYS),
        Axis::LeftStickY => (Input::DOWN, Input::UP, UPRIGHT),
        _ => return,
    };
    controls.set(Device::Gamepad, STICK, Control::Play(negative), value < -threshold);
    controls.set(Device::Gamepad, STICK, Control::Play(positive), value > threshold);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_leaning_right_and_a_little_down_runs_without_crouching() {
        let mut controls = Controls::default();
        lean(Axis::LeftStickX, 0.85, &mut controls);
        lean(Axis::LeftStickY, -0.5, &mut controls);
        press(Button::RightTrigger2, true, &mut controls);
        assert_eq!((controls.take_input(), controls.device), (Input::RIGHT | Input::RUN, Device::Gamepad));
        controls.release(Device::Gamepad);
        assert_eq!(controls.take_input(), Input::empty());
    }
}
