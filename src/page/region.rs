//! The parts of a page that a text stands for: a row or card, what is under a heading, a column.

use std::ops::Range;

use super::{Block, NameSource, Observation, Role};

/// A box with more nodes is a part of the layout, however much it looks like its neighbour.
const LARGEST_CARD: usize = 80;

impl Observation {
    /// Whether the node is a row, a list item or a card.
    pub(crate) fn is_item(&self, node: usize) -> bool {
        let own = &self.outline[node];
        match (self.block(node), own.role) {
            (Some(Block::Row), _) => !self.is_header_row(node),
            (Some(Block::Item), _) | (Some(_), Role::Article) | (None, Role::Treeitem | Role::Option) => true,
            (Some(Block::Box | Block::Section | Block::Overlay | Block::Form) | None, _) if node != 0 => {
                let size = self.subtree(node).len();
                size <= LARGEST_CARD && ((own.framed && size > 2) || self.is_repeated(node))
            }
            _ => false,
        }
    }

    /// Whether it is one of several siblings that are marked up alike, not all of them bare texts.
    fn is_repeated(&self, node: usize) -> bool {
        let own = &self.outline[node];
        let is_bare = |at: usize| self.subtree(at).len() == 1 && !self.outline[at].framed;
        let mut peers = self.children(own.parent).filter(|&at| at != node && self.outline[at].shape == own.shape);
        own.shape != 0 && peers.any(|peer| !is_bare(peer) || !is_bare(node))
    }

    pub(crate) fn is_header_row(&self, row: usize) -> bool {
        let has = |block| self.subtree(row).any(|at| self.block(at) == Some(block));
        has(Block::HeaderCell) && !has(Block::Cell)
    }

    /// The row, list item or card that the node is, or is part of.
    pub(crate) fn item_of(&self, node: usize) -> Option<usize> {
        let mut around = self.lineage(node).take_while(|&at| self.block(at) != Some(Block::Dialog));
        let inner = around.find(|&at| self.is_item(at) || self.block(at) == Some(Block::Row))?;
        // Whatever a cell holds is the row's, unless it is a list or card of its own.
        let is_own = self.block(inner) == Some(Block::Item) || self.outline[inner].framed;
        let row = self.lineage(inner).find(|&at| self.block(at) == Some(Block::Row));
        row.filter(|_| !is_own || self.subtree(inner).len() < 3).or(Some(inner)).filter(|&item| self.is_item(item))
    }

    /// The nodes of the item that a text names: of its row, list item or card, or else of the lone record that it is
    /// in. A grid with frozen columns keeps one row in several pieces.
    pub(crate) fn item_around(&self, text: usize) -> Vec<Range<usize>> {
        match self.item_of(text) {
            Some(item) => self.row_pieces(item).into_iter().map(|piece| self.subtree(piece)).collect(),
            None => self.lone_record(text).into_iter().collect(),
        }
    }

    pub(crate) fn row_pieces(&self, row: usize) -> Vec<usize> {
        let own = self.outline[row].rect;
        let table =
            self.enclosing(row, Block::Table).filter(|_| self.block(row) == Some(Block::Row) && own.height > 0.0);
        let is_level = |at: &usize| {
            let other = self.outline[*at].rect;
            self.block(*at) == Some(Block::Row)
                && (other.y - own.y).abs() < 2.0
                && (*at == row || (other.x - own.x).abs() > 2.0 && !self.holds(row, *at) && !self.holds(*at, row))
        };
        table.map_or_else(|| vec![row], |table| self.subtree(table).filter(is_level).collect())
    }

    /// The nearest box that has a control besides the text. Where records follow one another with no box each, a
    /// record ends at the next text that is marked up like its own.
    fn lone_record(&self, text: usize) -> Option<Range<usize>> {
        let has_control = |at: &usize| self.controls_in(*at).any(|control| !self.holds(control.node, text));
        let around = self.ancestors(text).find(has_control)?;
        let branch = self.lineage(text).find(|&at| self.outline[at].parent == around)?;
        let is_peer = |at: &usize| {
            let is_worded = || self.control_at(*at).is_none() && self.texts_in(*at).next().is_some();
            *at != branch
                && (self.is_item(*at) || (self.outline[*at].shape == self.outline[branch].shape && is_worded()))
        };
        let peers: Vec<usize> = self.children(around).filter(is_peer).collect();
        let whole = self.subtree(around);
        if peers.is_empty() {
            return Some(whole).filter(|whole| whole.len() <= LARGEST_CARD);
        }
        let first = peers[0].min(branch);
        let leads = self.children(around).take_while(|&at| at < first).any(|at| self.controls_in(at).next().is_some());
        let (before, after) = (peers.iter().rfind(|&&at| at < branch), peers.iter().find(|&&at| at > branch));
        Some(match leads {
            true => before.map_or(whole.start + 1, |&at| self.subtree(at).end)..self.subtree(branch).end,
            false => branch..after.copied().unwrap_or(whole.end),
        })
    }

    /// From a heading up to the next of its level or higher; of a legend or a caption, its group or table.
    pub(crate) fn under_heading(&self, heading: usize) -> Range<usize> {
        let (start, level) = (self.subtree(heading).end, self.outline[heading].level);
        if level == 0 {
            return start..self.subtree(self.outline[heading].parent).end;
        }
        let bounds = |at: &usize| {
            use Block::*;
            matches!(self.block(*at), Some(Dialog | Frame | Main | Aside | Navigation | Footer | TabPanel | Overlay))
        };
        let end = self.subtree(self.ancestors(heading).find(bounds).unwrap_or(0)).end;
        let rivals =
            |at: &usize| self.block(*at) == Some(Block::Heading) && (1..=level).contains(&self.outline[*at].level);
        let Some(next) = (start..end).find(rivals) else { return start..end };
        // What leads up to the next heading inside its own card belongs to that.
        let card = self.ancestors(next).take_while(|&at| at >= start).last();
        let opens = |card: &usize| self.is_item(*card) || self.block(*card) == Some(Block::Section);
        start..card.filter(opens).unwrap_or(next)
    }

    /// The cells below a header cell. A table whose header stays in view may have it in a table of its own.
    pub(crate) fn column(&self, header: usize) -> Vec<usize> {
        let Some(table) = self.enclosing(header, Block::Table) else { return Vec::new() };
        let has_data = |table: usize| self.subtree(table).any(|at| self.block(at) == Some(Block::Cell));
        let next =
            || (self.subtree(table).end..self.outline.len()).take(6).find(|&at| self.block(at) == Some(Block::Table));
        let Some(body) = Some(table).filter(|&table| has_data(table)).or_else(next) else { return Vec::new() };
        self.subtree(body)
            .filter(|&cell| self.enclosing(cell, Block::Table) == Some(body) && self.is_below(cell, header))
            .collect()
    }

    /// The header cell above the node's own.
    pub(crate) fn header_of(&self, node: usize) -> Option<usize> {
        let cell = self.lineage(node).find(|&at| self.block(at) == Some(Block::Cell))?;
        let table = self.enclosing(cell, Block::Table)?;
        let before = (table.saturating_sub(120)..table).rfind(|&at| self.block(at) == Some(Block::Table));
        let apart = before.filter(|&head| {
            !self.holds(head, table) && !self.subtree(head).any(|at| self.block(at) == Some(Block::Cell))
        });
        let first_cell = self.subtree(table).find(|&at| self.block(at) == Some(Block::Cell))?;
        (apart.unwrap_or(table)..first_cell)
            .rev()
            .find(|&header| self.is_column_header(header) && self.is_below(cell, header))
    }

    /// A field in a table that has no name goes by its column and by its row's label, not by what happens to be beside it.
    pub(crate) fn name_fields_in_tables(&mut self) {
        for at in 0..self.elements.len() {
            let field = &self.elements[at];
            let is_own_value = !field.editable && field.value.as_ref() == Some(&field.name);
            let is_unnamed = field.name.is_empty() || field.name_source == NameSource::Nearby || is_own_value;
            // A switch may be named by the state that it shows.
            let is_weak =
                is_unnamed || field.name == field.placeholder || (field.role == Role::Switch && field.shows_name);
            let cell = self.enclosing(field.node, Block::Cell).filter(|_| field.holds_value() && is_weak);
            let Some((cell, row)) = cell.and_then(|cell| Some((cell, self.enclosing(cell, Block::Row)?))) else {
                continue;
            };
            let first_text =
                |node: usize| self.texts_in(node).map(|(_, text)| text).find(|it| it.contains(char::is_alphanumeric));
            let column = self.header_of(field.node).and_then(first_text);
            let is_alone = self.controls_in(row).filter(|it| it.holds_value()).count() == 1;
            let first = self.children(row).find(|&it| it < cell && first_text(it).is_some());
            let label = first.filter(|_| is_alone).and_then(first_text);
            let is_beside = field.checked.is_some() && self.texts_in(cell).any(|(_, text)| text == field.name);
            let beside = Some(field.name.as_str()).filter(|name| !name.is_empty());
            let names = if is_beside || !is_unnamed { [beside, column, label] } else { [column, label, beside] };
            let mut names = names.into_iter().flatten().map(str::to_owned).collect::<Vec<_>>().into_iter();
            let field = &mut self.elements[at];
            if let Some(name) = names.next() {
                field.name_source = if is_unnamed { NameSource::Nearby } else { field.name_source };
                field.aliases.extend(names.filter(|alias| *alias != name));
                field.name = name;
            }
        }
    }

    pub(crate) fn is_column_header(&self, node: usize) -> bool {
        self.block(node) == Some(Block::HeaderCell) && self.outline[node].role != Role::Rowheader
    }

    fn is_below(&self, cell: usize, header: usize) -> bool {
        let (head, (x, y)) = (self.outline[header].rect, self.outline[cell].rect.middle());
        matches!(self.block(cell), Some(Block::Cell | Block::HeaderCell))
            && !self.is_column_header(cell)
            && (head.x..head.x + head.width).contains(&x)
            && (y > head.y || cell > header)
    }
}
