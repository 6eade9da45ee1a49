//! The title, which wears the logo, backdrop, music and controls of the game under the cursor.

use mattock_draw::Screen;
use mattock_sim::{Input, Start};

use super::menu::Menu;
use super::page::{MIDDLE, capitalised};
use super::{Host, Mode, Next, Page, Run, Select};
use crate::controls::Press;
use crate::{Controls, random_seed};

#[derive(Clone, Copy)]
enum Choice {
    Game(usize),
    Quit,
}

pub(super) struct Title {
    menu: Menu<Choice>,
    backdrop: Screen,
}

impl Title {
    pub fn open(host: &mut Host) -> Box<dyn Mode> {
        let titles: Vec<_> = host.games.iter().map(|game| capitalised(game.name())).collect();
        let games = titles.iter().enumerate().map(|(index, title)| (Choice::Game(index), title.as_str()));
        let menu = Menu::new(games.chain([(Choice::Quit, "Quit")])).starting_on(host.chosen);
        Box::new(Self { menu, backdrop: dress(host) })
    }
}

/// Starts the chosen game's music and backdrop.
fn dress(host: &mut Host) -> Screen {
    host.music("title", false);
    let cartridge = host.cartridge_mut();
    let started = cartridge.game.start(&fresh(&cartridge.start));
    let backdrop = cartridge.backdrop();
    host.or_tell(started);
    backdrop
}

fn fresh(start: &Start) -> Start {
    Start { seed: random_seed(), ..start.clone() }
}

impl Mode for Title {
    fn press(&mut self, press: Press, host: &mut Host) -> Next {
        let chosen = self.menu.press(press.control, host);
        if let Choice::Game(index) = self.menu.picked()
            && index != host.chosen
        {
            host.chosen = index;
            self.backdrop = dress(host);
        }
        match chosen? {
            Choice::Quit => host.quit(),
            Choice::Game(_) if host.cartridge().book.is_some() => Select::open(None, host),
            Choice::Game(_) => Run::play(fresh(&host.cartridge().start), host),
        }
    }

    fn tick(&mut self, _: &mut Controls, host: &mut Host) -> Next {
        let cartridge = host.cartridge_mut();
        // The hero of a puzzle would not last long with no one at the controls.
        if cartridge.book.is_some() {
            self.backdrop.view.linger(cartridge.game.observe().world);
        } else {
            cartridge.game.step(Input::empty());
            self.backdrop.view.follow(&cartridge.game.observe());
        }
        None
    }

    fn draw(&mut self, page: &mut Page<'_>, host: &Host) {
        page.canvas.copy(self.backdrop.bare_frame(&host.cartridge().game.observe()));
        page.dim(130);
        let menu_top = 166 - self.menu.height();
        page.stand(page.art.hud.title.as_ref(), (MIDDLE, menu_top - 10), 4);
        page.canvas.panel((MIDDLE - 48, menu_top), (96, self.menu.height() + 12));
        self.menu.draw(page, (MIDDLE, menu_top + 8));

        let keys = page.controls();
        let (left, right) = keys.split_at(keys.len().div_ceil(2));
        page.canvas.panel((MIDDLE - 160, 186), (320, left.len() as i32 * 12 + 14));
        page.key_table(left, (MIDDLE - 112, 194));
        page.key_table(right, (MIDDLE + 42, 194));
    }
}
