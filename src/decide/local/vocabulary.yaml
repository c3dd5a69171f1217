# The English that the local decider knows. Nothing here may name a site or a widget library.

# How a clause may begin. The longest phrase that fits wins.
verbs:
  press: [click, click on, click at, click through to, press, press on, hit, tap, tap on, push, follow,
    click into, click in, click inside, single-click, left-click, trigger, ctrl-click, control-click,
    shift-click, alt-click, cmd-click, ctrl+click, shift+click, alt+click, cmd+click, finish with,
    end with, finish off with]
  open: [open, open up, reopen, re-open, go to, goto, go into, go over to, go on to, navigate to, navigate into, visit, view,
    switch to, switch over to, switch back to, change to, show, show only, display, head to, head over to, head into,
    browse to, browse, return to, go back to, navigate back to, head back to, come back to, jump to, move to, skip to,
    proceed to, continue to, get to, bring up, pull up, drill into, drill down to, drill down into, launch, access,
    look at, see, read, inspect, load, page to, flip to, take a look at, have a look at, take me to, drop down, pull down,
    open the details of, move on to, pop open]
  expand: [expand, unfold, reveal]
  collapse: [collapse, fold]
  choose: [select, choose, pick, opt for, go with, highlight]
  type: [type, type in, enter, write, put, put in, input, key in, paste, provide, specify, supply, insert, retype,
    re-type, re-enter, reenter, repeat, append, prepend]
  set: [set, change, update, edit, modify, adjust, correct, make, give, replace, overwrite, fill, fill in, fill out,
    fill up, populate, increase, decrease, raise, lower, reduce, bump, slide, move, assign]
  rename: [rename, retitle]
  name: [name it, call it, title it, name, call]
  "on": [tick, check, check off, tick off, enable, turn on, switch on, toggle on, activate, agree to, opt in to, opt into,
    put a tick in, put a tick next to, put a check in, put a check next to, put a check mark in, put a check mark next to,
    put a checkmark in, put a checkmark next to]
  "off": [untick, uncheck, un-tick, un-check, unselect, deselect, unmark, disable, turn off, switch off, toggle off,
    deactivate, opt out of, remove the tick from, remove the check from, remove the check mark from, take the tick off,
    take the check off]
  turn: [turn, switch, toggle, flip]
  mark: [mark, flag]
  clear: [clear, clear out, empty, blank, blank out, erase, wipe]
  hover: [hover, hover over, hover on, mouse over, mouseover, point at, point to, move the mouse over, move the mouse to,
    move the pointer over, move the cursor over]
  double_click: [double-click, double-click on, double click, double click on, doubleclick, double-tap, dblclick]
  right_click: [right-click, right-click on, right click, right click on, rightclick, context-click, open the context menu of,
    open the context menu on, open the context menu for]
  focus: [focus, focus on, focus into, focus in]
  drag: [drag, drag and drop, drag-and-drop]
  search: [search, search for, look up, lookup, look for, query, query for, run a search for, do a search for,
    perform a search for]
  log_in: [log in, login, log-in, log on, logon, log into, sign in, signin, sign-in, sign on, sign into, authenticate,
    log back in, sign back in]
  create: [add, create, start, register, post, compose, set up, file, new]
  upload: [upload, attach]
  confirm: [confirm, accept, acknowledge, answer, say, okay]
  close: [close, dismiss]
  back: [go back, navigate back, step back, head back]
  scroll: [scroll]
  wait: [wait, wait for, wait until, wait till, let]
  assert: [verify, check that, check if, check whether, confirm that, ensure, make sure, assert, expect, observe, notice,
    see that, note that, you should see, you will see, you'll see]
  refrain: [don't, don’t, dont, do not, never, avoid, without, no need to]
  repeat: [do the same with, do the same for, do the same to, same for, same with, repeat with, repeat for,
    repeat this for, repeat that for, repeat this with, repeat that with, likewise for]
  leave: [leave, keep]
  locate: [find, locate, spot, scroll to, scroll down to, scroll up to, navigate through, look through, go through]
  sort: [sort, order by]
  filter: [filter, narrow, narrow down, restrict, limit]
  use: [use, using]
  submit: [save, submit, send, apply, run the search, start the search, run the query]
  # These name a control by themselves: "archive it", "delete Cedar".
  command: [delete, remove, cancel, archive, publish, log out, logout, log off, sign out, sign up, subscribe, unsubscribe,
    download, export, import, print, share, copy, duplicate, clone, reply, forward, continue, proceed, finish, complete,
    run, execute, preview, refresh, reload, reset, restore, undo, redo, retry, approve, reject, decline, deny, like, star,
    unstar, watch, unwatch, pin, unpin, buy, book, order, pay, place, checkout, check out, install, generate, discard,
    hide, lock, unlock, invite, join, stop, play, pause, commit, merge, deploy, trash, revert, resolve, try, calculate,
    comment, vote, upvote, drop, skip, go]
  unsupported: [draw, resize, swipe, pinch, zoom, long-press]
  reason: [find out, figure out, work out, determine, decide, count, compare, guess, tell me, i want, i need, i'd like]

# Words before a verb that add nothing.
preludes: [please, now, first, firstly, second, secondly, third, next, finally, lastly, last, then, also, just, simply, again,
  after that, afterwards, after this, from there, there, once there, to finish, to start, at the end, go ahead, let's,
  try to, you should, you need to, you must, i want to, i need to, i'd like to, we need to, be sure to, make sure to,
  make sure you, remember to, can you, could you, ok, so, immediately, quickly, only, instead, i, we, you, the user, user,
  when i, when the user, i'd like you to, i want you to, don't forget to, do not forget to, start by, begin by, finish by,
  finish off by, end by, you'll need to, you will need to, you have to, you can, we'll, we will, i'll, i will, let us, time to,
  goal, steps, task, back, to begin, to begin with, to wrap up, last of all, first of all, okay, then just]
# Words at a clause's end that add nothing.
codas: [again, too, as well, also, please, first, instead, now, there, here, once, once more, a second time, one more time, only, afterwards, at the end,
  when done, when finished, below, above, that appears, that opens, that pops up, that shows up, that comes up,
  that is shown, that follows, which appears, which opens, you just created, you just added, you created, you just made]
# "Once the page loads, …" says when, and the decider waits anyway.
temporal: [once, when, after, as soon as, while, starting from, starting on, starting at, as a, as an, given, still,
  we want to test, i want to test]
# "The subject should be X".
copulas: [is, are, should be, must be, has to be, needs to be, will be, should read, should say, should be set to, becomes]
# A clause that begins with a subject and has one of the descriptions asks for nothing: "a dialog opens".
subjects: [that's, this, that, you, it, it's, which, we, there, there's, you're, you'll, they, i'm, i]
descriptions: [is in, is on, is at, is under, are in, are on, am on, it's on, it's in, it's at, it's under, you're on, is open, appear,
  appears, opens, should open, will open, loads, should load, land, lands, see, shown, shows, should show, will show, show up,
  displayed, visible, listed, redirected, taken to, pops up, comes up, closes, should close, disappear, disappears, asks,
  end up, takes you, brings you, brings up, saves automatically, is saved, already]
closings: [done, that's it, that's all, that is all, stop, stop there, stay there, stay on that page, nothing else, thanks,
  thank you, the end, you're done, you are done, leave it at that]
negations: [not, "no", gone, disappear, disappears, isn't, doesn't, shouldn't, won't]
# A goal's first sentences may say what it is for: "We need a label for bugs."
purposes: [doesn't, does, isn't, aren't, hasn't, haven't, can't, will, won't, had, got, there's, i'm, we're, it's, i've, we've, let's, want, wants, need, needs, like, would, has, have, is, are, was, were, can, should, must, time, test, scenario]
# What follows one of these is where a control is, never what it is called.
locatives: [next, beside, near, under, underneath, beneath, opposite, alongside, behind, front]
# What follows one of these is a name, whatever its case.
namings: [named, called, labeled, labelled, titled, entitled, saying, says, about]
# "… if it appears" makes a clause optional.
presence: [appears, appear, shows, shown, present, visible, asked, asks, prompted, needed, necessary, offered, pops, opens,
  displayed, there, already]
abbreviations: [mr, mrs, ms, dr, prof, st, mt, vs, e.g, i.e, etc, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec]

determiners: [the, a, an, this, that, these, those, my, your, his, her, its, our, their, some, any, another]
fillers: [of, to, for, and, or, in, on, at, with, as, by, is, it, them, one, named, called, labeled, labelled, titled, says,
  saying, reads, reading, entitled, marked, containing, contains, which, whose, has, about, again]
# What a field holds.
contents: [text, content, contents, value, everything]
pronouns: [it, them, that, this, there, him, her, same]
# Words of a label that do not change what it names.
decorations: [required, optional, new, beta, here, now, please, enter, select, choose, type]
# A phrase with one of these needs judgement, unless the word is on the control itself.
judgements: [most, least, cheapest, dearest, best, worst, highest, lowest, largest, smallest, biggest, longest, shortest,
  oldest, youngest, earliest, fewest, whichever, whoever, who, whom, where, why, how, what, than, except, not, other,
  correct, appropriate, suitable, relevant, similar, random, valid, invalid, wrong]
# A control with one of these in its name is pressed only by a clause that has one too.
destructive: [delete, remove, destroy, erase, discard, trash, drop, purge, wipe, revoke, deactivate, unsubscribe, terminate,
  reset, clear, truncate, logout, signout, logoff, uninstall, ban, empty]

# Nor is one with one of these, which undoes what its other words name: "Hide sidebar" is not the sidebar.
contraries: [hide, close, collapse, cancel, disable, unwatch, unfollow, unstar, unpin, unpublish, exclude, skip]

ordinals: {first: 1, 1st: 1, topmost: 1, second: 2, 2nd: 2, third: 3, 3rd: 3, fourth: 4, 4th: 4, fifth: 5, 5th: 5, sixth: 6,
  6th: 6, seventh: 7, 7th: 7, eighth: 8, 8th: 8, ninth: 9, 9th: 9, tenth: 10, 10th: 10, last: -1, final: -1, bottommost: -1}
numbers: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10}
quantifiers: [both, all, every, each]
states:
  "on": ["on", "yes", "true", checked, ticked, enabled, selected, active, done, complete, completed, finished]
  "off": ["off", "no", "false", unchecked, unticked, disabled, unselected, deselected, inactive, incomplete, undone]
keys: {enter: Enter, return: Enter, escape: Escape, esc: Escape, tab: Tab, space: Space, spacebar: Space,
  backspace: Backspace, delete: Delete, del: Delete, up: ArrowUp, arrowup: ArrowUp, down: ArrowDown, arrowdown: ArrowDown,
  left: ArrowLeft, arrowleft: ArrowLeft, right: ArrowRight, arrowright: ArrowRight, home: Home, end: End,
  pageup: PageUp, pagedown: PageDown}

# What people call controls (by role or input type) and the places that hold them.
nouns:
  - {words: [button, btn], roles: [button, clickable]}
  - {words: [link, hyperlink, anchor, breadcrumb], roles: [link, clickable]}
  - {words: [icon, symbol, arrow, badge, chip, pill], roles: [button, link, clickable]}
  - {words: [field, input, textbox, textfield, textinput, prompt], roles: [textbox, searchbox, combobox, spinbutton]}
  - {words: [value], roles: [textbox, spinbutton]}
  - {words: [text], roles: [textbox, searchbox], usually: [textarea, contenteditable]}
  - {words: [textarea, editor, area, body, content], roles: [textarea, contenteditable]}
  - {words: [box], roles: [textbox, searchbox, combobox, checkbox], place: section}
  - {words: [checkbox, tickbox, checkmark], roles: [checkbox, switch, menuitemcheckbox]}
  - {words: [radio, radiobutton], roles: [radio, menuitemradio]}
  - {words: [switch, toggle], roles: [switch, checkbox, button]}
  - {words: [slider], roles: [slider, range]}
  - {words: [spinner, stepper], roles: [spinbutton]}
  - {words: [dropdown, select, combobox, combo, selector, picker, chooser, listbox], roles: [combobox, listbox, select], place: menu}
  - {words: [list], roles: [combobox, listbox, select], place: list}
  - {words: [menu, submenu], roles: [button, menuitem, combobox], place: menu}
  - {words: [option, choice], roles: [option, radio, menuitem, menuitemradio, checkbox], place: list}
  - {words: [suggestion, autocomplete, completion, match], roles: [option], place: list}
  - {words: [tab], roles: [tab], place: tab}
  - {words: [section, panel, pane, accordion, group, fieldset, heading, block, zone, category, disclosure], place: section}
  - {words: [row, line, card, tile, item, entry, record, result, hit], place: row}
  - {words: [column], place: column}
  - {words: [dialog, dialogue, modal, popup, popover, window, confirmation, overlay, drawer, banner, alert, notice,
      notification, toast], place: dialog}
  - {words: [sidebar, navigation, nav, navbar, side, rail], place: navigation}
  - {words: [header, toolbar, bar, topbar, menubar, masthead], place: header}
  - {words: [footer], place: footer}
  - {words: [table, grid, listing, tree, feed], place: list}
  - {words: [form, page, screen, view, site, app, calendar, datepicker, wizard], place: page}
  # These only point.
  - {words: [top, bottom, left, right, upper, lower, main, corner, hand, end, below, above, middle, little, small, big, large, empty, blank, grey, gray, orange, black, blue, green,
      red, scroll, scrollable, widget, control, element, label, word, filter, action, setting, preference, article,
      changes, details, existing, current, same, available, following, given, up, down, browser]}

# Words that one control may use for another. Two words written as one ("logout") also match them apart.
synonyms:
  - [login, signin, logon, signon]
  - [logout, signout, logoff]
  - [register, signup]
  - [delete, remove, destroy, trash, bin, erase]
  - [add, create, new, plus]
  - [edit, change, modify, pencil]
  - [search, find, query, lookup, magnifier, magnifying]
  - [close, x, dismiss, cross, times]
  - [next, forward]
  - [previous, prev, back]
  - [settings, preferences, gear, cog, configuration]
  - [username, user, userid]
  - [password, passphrase, passwd, pwd]
  - [email, mail]
  - [phone, telephone, tel, mobile]
  - [zip, postcode, postal, zipcode]
  - [surname, lastname, familyname]
  - [firstname, givenname, forename]
  - [quantity, qty]
  - [cart, basket, bag]
  - [more, ellipsis, dots, kebab, overflow]
  - [menu, hamburger, burger]
  - [ok, okay]
  - [tick, check, checkmark]
  - [confirm, confirmation, repeat, retype, verify, again]
  - [profile, account, avatar]
  - [favorite, favourite]
  - [color, colour]
  - [refresh, reload]
  - [departure, depart, departing]
  - [decrease, decrement, minus, fewer, less, subtract]
  - [increase, increment, plus]
  - [done, complete, completed]
  - [assign, assigned, assignee]
  - [ascending, asc]
  - [descending, desc]
# Other pairs that are one word.
compounds: [checkbox, textarea, dropdown, combobox, sidebar, navbar, toolbar, popup, datepicker, checkout, tickbox,
  listbox, autocomplete, pageup, pagedown, spacebar, setup, todo, radiobutton]
symbols: {"×": close, "✕": close, "✖": close, "✗": close, "╳": close, "+": plus, "＋": plus, "-": minus, "−": minus,
  "–": minus, "›": next, "»": next, ">": next, "→": next, "❯": next, "▶": next, "‹": previous, "«": previous,
  "<": previous, "←": previous, "❮": previous, "◀": previous, "…": more, "...": more, "⋯": more, "⋮": more, "☰": menu,
  "🔍": search, "🗑": delete, "✎": edit, "✏": edit, "⚙": settings}

# What controls with a known job are called, the likeliest first.
controls:
  submit: [save, submit, send, create, add, apply, ok, done, update, publish, post, confirm, login, register, continue, next,
    finish, rename, search, go]
  query: [search, find, filter, apply, go, show, refine]
  search_field: [search, filter, keywords]
  title_field: [name, title, subject, summary]
  user_field: [username, email, login, user, account, name]
  log_in: [login]
  affirm: [confirm, "yes", ok, i'm sure, proceed, continue, accept, agree]
  deny: [cancel, "no", dismiss]
  edit: [rename, edit]
  menu: [more, actions, menu, options]
  main_menu: [main menu, menu, bars, toggle navigation, three lines, lines, application menu]
  user_menu: [user menu, account, profile, user, avatar]
  origin: [from, origin, leaving]
  destination: [to, destination, going]
  place: [destination, location, where, city, search]
  start_date: [departure, check-in, start date, from date, date, when]
  end_date: [return, check-out, end date, to date, until]
