//! What a thing on a page is.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! roles {
    ($($(#[$attribute:meta])* $role:ident $name:literal)*) => {
        /// An ARIA role, or one of ours for what has none.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(from = "String", into = "&str")]
        pub(crate) enum Role {
            $($(#[$attribute])* $role,)*
        }

        impl Role {
            pub(crate) const ALL: &[Self] = &[$(Self::$role),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$role => $name,)*
                }
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$role),)*
                    "image" => Some(Self::Img),
                    _ => None,
                }
            }
        }
    };
}

roles! {
    #[default]
    Generic "generic"
    /// Only a listener or a pointer cursor marks it as a control.
    Clickable "clickable"
    /// Plain text that is offered as a target.
    Text "text"
    /// A box or frame that only scrolls.
    Scroller "scroller"
    Alert "alert" Alertdialog "alertdialog" Application "application" Article "article" Banner "banner"
    Blockquote "blockquote" Button "button" Caption "caption" Cell "cell" Checkbox "checkbox" Code "code"
    Columnheader "columnheader" Combobox "combobox" Comment "comment" Complementary "complementary"
    Contentinfo "contentinfo" Definition "definition" Deletion "deletion" Dialog "dialog" Directory "directory"
    Document "document" Emphasis "emphasis" Feed "feed" Figure "figure" Form "form" Grid "grid" Gridcell "gridcell"
    Group "group" Heading "heading" Img "img" Insertion "insertion" Link "link" List "list" Listbox "listbox"
    Listitem "listitem" Log "log" Main "main" Mark "mark" Marquee "marquee" Math "math" Menu "menu" Menubar "menubar"
    Menuitem "menuitem" Menuitemcheckbox "menuitemcheckbox" Menuitemradio "menuitemradio" Meter "meter"
    Navigation "navigation" Note "note" Option "option" Paragraph "paragraph" Progressbar "progressbar" Radio "radio"
    Radiogroup "radiogroup" Region "region" Row "row" Rowgroup "rowgroup" Rowheader "rowheader" Scrollbar "scrollbar"
    Search "search" Searchbox "searchbox" Separator "separator" Slider "slider" Spinbutton "spinbutton"
    Status "status" Strong "strong" Subscript "subscript" Suggestion "suggestion" Superscript "superscript"
    Switch "switch" Tab "tab" Table "table" Tablist "tablist" Tabpanel "tabpanel" Term "term" Textbox "textbox"
    Time "time" Timer "timer" Toolbar "toolbar" Tooltip "tooltip" Tree "tree" Treegrid "treegrid" Treeitem "treeitem"
}

impl Role {
    pub(crate) fn is_aria(self) -> bool {
        !matches!(self, Self::Generic | Self::Clickable | Self::Text | Self::Scroller)
    }

    pub(crate) fn is_menu_item(self) -> bool {
        matches!(self, Self::Menuitem | Self::Menuitemcheckbox | Self::Menuitemradio)
    }

    /// People do not tell a grid from a table, nor an alert dialog from a dialog.
    pub(crate) fn is_a(self, wanted: Self) -> bool {
        self == wanted
            || matches!(
                (self, wanted),
                (Self::Alertdialog, Self::Dialog)
                    | (Self::Gridcell, Self::Cell)
                    | (Self::Grid | Self::Treegrid, Self::Table)
                    | (Self::Radiogroup, Self::Group)
            )
    }
}

impl From<String> for Role {
    fn from(name: String) -> Self {
        Self::named(&name).unwrap_or_default()
    }
}

impl From<Role> for &str {
    fn from(role: Role) -> Self {
        role.name()
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
