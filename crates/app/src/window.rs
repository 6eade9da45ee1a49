//! The window: it feeds the shell, and shows its frame at a whole-number scale.

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use eframe::egui::{
    self, Color32, ColorImage, Event, Rect, TextureHandle, TextureOptions, ViewportCommand, pos2, vec2,
};
use mattock_draw::{Colour, HEIGHT, WIDTH};

use crate::clock::Clock;
use crate::gamepad::Gamepads;
use crate::speaker::Speaker;
use crate::{Controls, Device, Shell, keyboard};

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("no display: {0}")]
    NoDisplay(String),
    #[error("the display has no OpenGL")]
    NoOpenGl,
    #[error("{0}")]
    Failed(String),
}

/// Shows a shell until it is quit or its window is closed.
pub fn run(shell: Shell, sound: Vec<mattock_sound::Output>) -> Result<(), WindowError> {
    let frame = vec2(WIDTH as f32, HEIGHT as f32);
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("mattock")
        .with_inner_size(frame * 2.0)
        .with_min_inner_size(frame);
    // winit panics if a system library that it loads is missing. Until the window is open, a panic
    // is therefore an error like any other.
    let (usual_hook, mut opened) = (panic::take_hook(), false);
    panic::set_hook(Box::new(|_| {}));
    let open = |_: &eframe::CreationContext<'_>| {
        panic::set_hook(usual_hook);
        opened = true;
        let window = Window {
            shell,
            controls: Controls::default(),
            gamepads: Gamepads::open(),
            clock: Clock::default(),
            texture: None,
            focused: false,
            _speaker: Speaker::open(sound),
        };
        Ok(Box::new(window) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions { viewport, centered: true, dithering: false, ..Default::default() };
    match panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native("Mattock", options, Box::new(open)))) {
        Ok(result) => result.map_err(WindowError::from),
        Err(payload) if opened => panic::resume_unwind(payload),
        Err(payload) => {
            let why =
                payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            Err(WindowError::Failed(why.unwrap_or("the window library gave up").to_owned()))
        }
    }
}

impl From<eframe::Error> for WindowError {
    fn from(error: eframe::Error) -> Self {
        let text = error.to_string();
        match error {
            // What comes before the last colon is a place in winit's source.
            eframe::Error::WinitEventLoop(_) => {
                Self::NoDisplay(text.rsplit(": ").next().unwrap_or(&text).to_owned())
            }
            eframe::Error::NoGlutinConfigs(..) => Self::NoOpenGl,
            _ => Self::Failed(text),
        }
    }
}

struct Window {
    shell: Shell,
    controls: Controls,
    gamepads: Gamepads,
    clock: Clock,
    texture: Option<TextureHandle>,
    focused: bool,
    _speaker: Option<Speaker>,
}

impl Window {
    fn read_input(&mut self, input: &egui::InputState) {
        for event in &input.events {
            keyboard::handle(event, &mut self.controls);
            if let Event::WindowFocused(focused) = *event
                && std::mem::replace(&mut self.focused, focused)
                && !focused
            {
                self.controls.release(Device::Keyboard);
                self.shell.pause();
            }
        }
        self.gamepads.poll(&mut self.controls);
    }

    fn upload(&mut self, context: &egui::Context) {
        let image = ColorImage::from_rgba_premultiplied(
            [WIDTH as usize, HEIGHT as usize],
            self.shell.draw(self.controls.device).bytes(),
        );
        match &mut self.texture {
            Some(texture) => texture.set(image, TextureOptions::NEAREST),
            None => self.texture = Some(context.load_texture("frame", image, TextureOptions::NEAREST)),
        }
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        context.input(|input| self.read_input(input));
        let (now, frame_time, fullscreen) =
            context.input(|input| (input.time, input.predicted_dt, input.viewport().fullscreen));
        let ticks = self.clock.due(now);
        (0..ticks).for_each(|_| self.shell.tick(&mut self.controls));
        if ticks > 0 {
            self.upload(&context);
            context.request_repaint();
        } else {
            // Without vsync nothing else would stop this spinning. egui takes a frame off any delay.
            context.request_repaint_after(Duration::from_secs_f64(self.clock.wait() + f64::from(frame_time)));
        }
        if self.shell.take_fullscreen_request() {
            context.send_viewport_cmd(ViewportCommand::Fullscreen(fullscreen != Some(true)));
        }
        if self.shell.has_quit() {
            context.send_viewport_cmd(ViewportCommand::Close);
        }

        // Whole numbers of the display's own pixels, whatever its density.
        let density = context.pixels_per_point();
        let (room, frame) =
            ((context.viewport_rect().size() * density).round(), vec2(WIDTH as f32, HEIGHT as f32));
        let size = frame * (room / frame).min_elem().floor().max(1.0);
        let place = Rect::from_min_size((((room - size) / 2.0).floor() / density).to_pos2(), size / density);
        if let Some(texture) = &self.texture {
            ui.painter().image(
                texture.id(),
                place,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        Colour::INK.channels().map(|channel| f32::from(channel) / 255.0)
    }
}
