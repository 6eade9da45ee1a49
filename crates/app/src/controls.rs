//! What the player is pressing, from any device, with no tap lost between ticks.

use mattock_sim::Input;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Play(Input),
    Pause,
    Confirm,
    Restart,
    Mute,
    Fullscreen,
}

/// A control going down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pub control: Control,
    /// What was held at that moment, which may be let go before the next tick.
    pub with: Input,
}

#[derive(Debug, Default)]
pub struct Controls {
    /// The one that was last used, whose buttons are named on screen.
    pub device: Device,
    /// Each switch that is down. Several may give the same control.
    down: Vec<(Device, u32, Control)>,
    /// Presses that menus have yet to see.
    presses: Vec<Press>,
    /// Since the last tick.
    tapped: Input,
    /// What the last tick was given.
    sent: Input,
    /// Held over from a menu, and so ignored until pressed again.
    ignored: Input,
}

impl Controls {
    /// `switch` tells apart the keys or buttons of a device.
    pub fn set(&mut self, device: Device, switch: u32, control: Control, down: bool) {
        let entry = (device, switch, control);
        if !down {
            self.down.retain(|known| *known != entry);
        } else if !self.down.contains(&entry) {
            if let Control::Play(input) = control {
                self.tapped |= input - self.held();
                self.ignored -= input;
            }
            self.down.push(entry);
            self.presses.push(Press { control, with: self.held() });
            self.device = device;
        }
    }

    /// For when a device goes away, and its releases would never come.
    pub fn release(&mut self, device: Device) {
        self.down.retain(|(from, _, _)| *from != device);
    }

    pub(crate) fn held(&self) -> Input {
        let input = |(_, _, control): &(Device, u32, Control)| {
            if let Control::Play(input) = control { *input } else { Input::empty() }
        };
        self.down.iter().map(input).collect::<Input>() - self.ignored
    }

    /// The input for one tick.
    pub fn take_input(&mut self) -> Input {
        // A button let go and pressed again is shown up for a tick first, so that it is a new press.
        let repeated = self.tapped & self.sent;
        self.sent = (self.held() | self.tapped) - repeated;
        self.tapped = repeated;
        self.sent
    }

    pub(crate) fn take_presses(&mut self) -> Vec<Press> {
        std::mem::take(&mut self.presses)
    }

    /// Keeps what was pressed in a menu from acting in the game.
    pub fn leave_menu(&mut self) {
        self.ignored |= self.held() & (Input::JUMP | Input::ACT | Input::TOOL_1 | Input::TOOL_2);
        self.tapped = Input::empty();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const JUMP: Control = Control::Play(Input::JUMP);

    #[test]
    fn a_second_tap_between_ticks_is_a_second_press() {
        let mut controls = Controls::default();
        controls.set(Device::Keyboard, 0, JUMP, true);
        assert_eq!(controls.take_input(), Input::JUMP);
        controls.set(Device::Keyboard, 0, JUMP, false);
        controls.set(Device::Keyboard, 0, JUMP, true);
        assert_eq!([controls.take_input(), controls.take_input()], [Input::empty(), Input::JUMP]);
    }

    #[test]
    fn a_control_is_held_while_any_of_its_keys_is() {
        let mut controls = Controls::default();
        controls.set(Device::Keyboard, 0, JUMP, true);
        controls.take_input();
        controls.set(Device::Keyboard, 1, JUMP, true);
        controls.set(Device::Keyboard, 0, JUMP, false);
        assert_eq!(controls.take_input(), Input::JUMP);
    }
}
