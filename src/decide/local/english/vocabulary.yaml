# The English that the local decider knows. Nothing here may name a site or a widget library.

# How a request begins. The longest phrase that fits wins, and its first word may end in -s or -ing.
verbs:
  press: [click, click on, click at, click through to, press, press on, hit, tap, tap on, push, follow, click into, click in,
    click inside, single-click, left-click, trigger, ctrl-click, control-click, shift-click, alt-click, cmd-click,
    ctrl+click, shift+click, alt+click, cmd+click, finish with, end with, finish off with, make click on, do a click on]
  open: [open, open up, go to, goto, go into, go over to, go on to, navigate to, navigate into, visit, view,
    switch to, switch over to, switch back to, change to, show, show only, display, head to, head over to, head into,
    browse to, browse, return to, go back to, navigate back to, head back to, come back to, jump to, move to, skip to,
    proceed to, continue to, get to, bring up, pull up, drill into, drill down to, drill down into, launch, access,
    look at, see, read, inspect, load, flip to, take a look at, have a look at, take me to, drop down, pull down,
    move on to, pop open, go in, go on, hop to, hop over to, show me, look into, let me see, look in, go back into, hop into,
    jump into, jump over to, jump back to, flip over to, head for, go across to, step into, navigate over to, reopen the, manage]
  expand: [expand, unfold, reveal]
  collapse: [collapse, fold, fold up, fold away]
  choose: [select, choose, pick, opt for, go with, go for, highlight]
  type: [type, type in, enter, write, put, put in, input, key in, paste, provide, specify, supply, insert, retype,
    re-type, re-enter, reenter, repeat]
  amend: [append, prepend]
  set: [set, change, update, edit, modify, adjust, correct, make, give, replace, replace whatever is in, overwrite, fill, fill in, fill out,
    fill up, populate, try changing, increase, decrease, raise, lower, reduce, bump, slide, move, assign, name, call, describe, fix]
  rename: [rename, retitle]
  "on": [tick, check, check off, tick off, enable, turn on, switch on, toggle on, activate, agree to, opt in to, opt into,
    put a tick in, put a tick on, put a tick next to, put a check in, put a check on, put a check next to, put a check mark in,
    put a check mark next to, put a checkmark in, put a checkmark next to, mark, flag, allow, grant, include]
  "off": [untick, uncheck, un-tick, un-check, unselect, deselect, unmark, disable, turn off, switch off, toggle off,
    deactivate, opt out of, remove the tick from, remove the check from, remove the check mark from, take the tick off,
    take the check off, remove the checkmark from, exclude, leave out]
  turn: [turn, switch, toggle, flip]
  clear: [clear, clear out, empty, blank, blank out, erase, wipe, delete the text in, delete the text from,
    remove the text from, remove the text in, remove all text from, delete all text in, delete all the text in, delete everything in,
    delete the existing text in, remove the existing text from, delete the contents of, remove the contents of]
  hover: [hover, hover over, hover on, mouse over, mouseover, point at, point to, move the mouse over, move the mouse to,
    move the pointer over, move the cursor over, rest the mouse on, rest the pointer on, move your mouse over]
  double_click: [double-click, double-click on, double click, double click on, doubleclick, double-tap, dblclick]
  right_click: [right-click, right-click on, right click, right click on, rightclick, context-click, open the context menu of,
    open the context menu on, open the context menu for]
  focus: [focus, focus on, focus into, focus in, put the cursor in, place the cursor in, select the text in,
    select all text in, select all the text in]
  drag: [drag, drag and drop, drag-and-drop]
  search: [search, search for, look up, lookup, look for, query for, run a search for, do a search for, perform a search for]
  log_in: [log in, login, log-in, log on, logon, log into, sign in, signin, sign-in, sign on, sign into, authenticate,
    log back in, sign back in, logged in, signed in]
  create: [add, create, start, register, post, compose, set up, file, make a new, begin]
  upload: [upload, attach]
  confirm: [confirm, accept, acknowledge, answer, say]
  close: [close, dismiss, shut]
  back: [go back, navigate back, step back, head back]
  scroll: [scroll, scroll to, scroll down, scroll up, scroll down to, scroll up to]
  wait: [wait, wait for, wait until, wait till]
  ensure: [ensure, make sure, be sure]
  assert: [verify, check that, check if, check whether, confirm that, pass if, assert, expect, see that]
  refrain: [don't, dont, do not, never, avoid, without, no need to]
  repeat: [do the same with, do the same for, do the same to, same for, same with, repeat with, repeat for,
    repeat this for, repeat that for, repeat this with, repeat that with, likewise for]
  leave: [leave, keep]
  locate: [find, locate, spot]
  sort: [sort, order by, sort by]
  filter: [filter, narrow, narrow down, restrict, limit]
  use: [use]
  submit: [save, submit, send, apply, run the search, start the search, run the query, store]
  # These name a control by themselves: "archive it", "delete Cedar".
  command: [delete, remove, cancel, archive, publish, log out, logout, log off, sign out, sign up, subscribe, unsubscribe,
    download, export, import, print, share, copy, duplicate, clone, reply, forward, continue, proceed, finish, complete,
    run, execute, preview, refresh, reload, reset, restore, undo, redo, retry, approve, reject, decline, deny, like, star,
    unstar, watch, unwatch, pin, unpin, buy, book, order, pay, place, checkout, check out, install, generate, discard,
    hide, lock, unlock, invite, join, stop, play, pause, commit, merge, deploy, trash, revert, resolve, calculate,
    comment, vote, upvote, drop, skip, go, reopen, get rid of, compare, zoom, abort, back out, restart, rerun, terminate, unpublish, schedule it, refund, ban, revoke, sync]
  reason: [find out, figure out, work out, determine, decide, guess, tell me]

phrases:
  # Before a verb, these add nothing.
  prelude: [please, please to, kindly, now, first, firstly, second, secondly, third, next, finally, lastly, last, then, also, just, simply,
    again, after that, afterwards, after this, from there, once there, to finish, to start, at the end, go ahead,
    go ahead and, let's, lets, try to, try, should, shall, must, will, need to, needs to, have to, has to, want to, wants to,
    would like to, i'd like to, be sure to, make sure to, make sure you, remember to, can you, could you, would you, ok, so,
    immediately, quickly, only, instead, i, we, you, he, she, they, the user, user, the tester, tester, the admin, when,
    given, and, but, i'd like you to, i want you to, i need you to, don't forget to, do not forget to, start by, begin by,
    finish by, finish off by, end by, you'll, can, we'll, i'll, let us, time to, to begin, to begin with, to wrap up,
    last of all, first of all, okay, after, before, once that is done, when done, pls, plz, followed by, "goal :", "steps :",
    "task :", "action :", "step :", it is necessary to, is necessary to, thanks to, would you mind, let me, and then, subsequently, afterward, at last, once done,
    when finished, when ready, when you're done, when you are done, when asked, when prompted, as a last step, the admin user,
    the customer, the visitor, the operator, a user, you can, you should]
  # A clause with one of these says how the page is, or will be.
  description: [is in, is on the, is at, is under, are in, are on the, am on, am in, it's on, it's in, it's at, it's under, you're on,
    is open, is now, are now, appear, appears, opens, be open, should open, will open, loads, loaded, should load, land, lands,
    should see, will see, can see, i see, you see, you'll see, sees, shown, shows, should show, will show, show up, displayed,
    displays, visible, listed, lists, redirected, taken to, pops up, comes up, closes, should close, disappear, disappears, asks,
    end up, takes, brings you, brings up, saves automatically, is saved, already, is empty, are empty, by default, currently,
    there is, there are, there's, contains, is disabled, be hidden, is hidden, greyed out, grayed out, note that, notice, observe, "note :",
    "result :", stays, remains, updates, reloads, refreshes, at this point, at the moment, should list,
    should display, should now, will be shown, logged in, signed in, is highlighted, says, offers,
    are offered, is marked, are marked, are disabled, is collapsed, is expanded, is closed, page should say, changed my mind,
    form has, page has, starting from, starting on, starting at, match]
  # What follows one of these and a colon frames the test, and is no step of it.
  framing: [expected, expected result, expected results, expected outcome, expected behaviour, expected behavior, expectation,
    precondition, preconditions, pre-condition, prerequisite, prerequisites, test case, objective, test objective, pass criteria]
  # All of a sentence that asks for nothing.
  closing: [hi, hey, hello, hi there, hey there, alright, right, so, well, okay, cheers, that's everything, and that's it, done, that's it, that's all, that is all, stop, stop there, stay there, stay on that page, nothing else, thanks,
    thank you, the end, you're done, you are done, leave it at that, please]
  # What follows one of these says why, or what is not meant.
  reason: [so, so that, because, since, in order to, which, as it, as we, as i, it's, it is, it should, this will, that way, until,
    for now, if you, otherwise, where, when done, when finished, when ready, when asked, when prompted, when it asks,
    when you're done, when you are done, when you're finished, once done, once finished, once you're done, once you are done,
    right now, right away, straight away]
  contrast: [not, but not, instead of, rather than, without, no need, don't, do not, never]

words:
  determiner: [the, a, an, this, that, these, those, my, your, his, her, its, our, their, some, any, another, both, each]
  preposition: [of, to, for, in, on, at, with, as, by, from, into, onto, under, inside, within, via, using, through, beside,
    near, below, above, underneath, beneath, over, next, alongside, opposite, about, behind, after, before, between]
  # What follows one of these is where a control is.
  locative: [in, on, from, under, inside, within, via, at]
  means: [using, via, with, by, through, use]
  filler: [and, or, is, are, be, should, must, one, says, saying, say, reads, read, reading, marked, containing, which, whose, has,
    have, again, too, also, well, please, instead, now, here, once, more, only, just, then, so, up, out, down, back, time, first,
    i, we, you, me, us, will, becomes, can, do, appears, opens, pops, shows, showing, shown, comes, follows, belongs, belonging,
    thanks, located, way, all, same, following, current, currently, existing, new, off, it's, gets, get, goes, there, still, own, single]
  naming: [named, called, labeled, labelled, titled, entitled, saying]
  pronoun: [it, them, its, him, her]
  copula: [is, are, was, were, be, should, must, will, has, have, had, needs, need, want, wants, belongs, am, it's, i'm, we're,
    there's, that's, i've, we've, you're, does, doesn't, isn't, aren't, can't, won't, would, i'd, can, may, might, becomes, reads]
  condition: [if, unless, whenever, provided, whether, otherwise, else, depending]
  presence: [appears, appear, shows, shown, present, visible, asked, asks, prompted, needed, necessary, offered, pops, opens, open,
    displayed, there, comes, see, exists, one, required, is, still, get, available]
  negation: [not, "no", don't, dont, never, without, non, isn't, doesn't, shouldn't, won't, aren't, nor, except]
  gone: [gone, disappear, disappears, vanish, vanishes, closes, close, away, hidden, closed]
  "on": ["on", "yes", "true", checked, ticked, enabled, selected, active, done, complete, completed, finished]
  "off": ["off", "no", "false", unchecked, unticked, disabled, unselected, deselected, inactive, incomplete, undone, cleared]
  blank: [empty, blank]
  # These only point.
  pointer: [further, top, bottom, left, right, upper, lower, main, corner, hand, end, middle, little, small, big, large, grey, gray, orange,
    black, blue, green, red, yellow, very, far, front, start, left-hand, right-hand, top-right, top-left, bottom-right,
    bottom-left, open, closed, browser, edge, tiny, primary, whole, entire, available, given]
  # Words for a record of any kind.
  thing: [ticket, user, product, article, order, record, file, folder, message, task, todo, issue, project, account, document,
    post, customer, note, email, mail, page, changes, change, details, settings, setting, form, data, thing, work, edits, app,
    application, site, entry, object, one, word, term, name, title, number, results, everything, person, member, filter, action,
    event, job, run, workflow, schedule, flow, report, version, copy, node, repository, repo, query, item, draft]
  # A phrase with one of these needs judgement, unless the word is on the page.
  judgement: [most, least, cheapest, dearest, best, worst, highest, lowest, largest, smallest, biggest, longest, shortest, newest,
    oldest, youngest, earliest, fewest, whichever, whatever, whoever, who, whom, than, except, other, appropriate, suitable,
    relevant, similar, random, valid, invalid, wrong, something, anything, sensible, reasonable, usual, proper, every]
  destructive: [delete, remove, destroy, erase, discard, trash, drop, purge, wipe, revoke, deactivate, unsubscribe, terminate,
    reset, clear, truncate, uninstall, ban, bin, rid]
  # One of these undoes what a label's other words name: "Hide sidebar" is not the sidebar.
  contrary: [hide, close, cancel, disable, unwatch, unfollow, unstar, unpin, unpublish, exclude, skip, stop, undo]
  # A button with one of these acts on more than its other words say: "Archive all" is not Archive.
  universal: [all, every, everything]
  # A field with one of these asks again for what another has.
  repetition: [confirm, confirmation, again, repeat, retype]
  # These verbs are nouns so often that they are verbs only where a clause begins.
  nominal: [name, call, input, mark, flag, view, display, edit, update, read, load, access, supply, switch, toggle, drop, slide]
  # Words of a label that do not change what it names.
  decoration: [required, optional, beta, here, now, please, enter, select, choose, click, entry, item, record, 必須]
  abbreviation: [mr, mrs, ms, dr, prof, st, mt, vs, e.g, i.e, jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec]
  user: [username, user, email, e-mail, login, account, name, userid]
  # One of these before a name makes it another field's: "Confirm password" is not Password.
  qualifier: [confirm, confirmation, repeat, retype, old, current, middle]
  # Listing one of these only lets it have a weight, as each word of the phrases above may.
  common: [been, complain, default, expected, how, longer, mind, opened, stay, yet]
  password: [password, passphrase, passwd, pwd, pw, pass]

ordinals: {first: 1, 1st: 1, topmost: 1, second: 2, 2nd: 2, third: 3, 3rd: 3, fourth: 4, 4th: 4, fifth: 5, 5th: 5, sixth: 6,
  6th: 6, seventh: 7, 7th: 7, eighth: 8, 8th: 8, ninth: 9, 9th: 9, tenth: 10, 10th: 10, last: -1, final: -1, bottommost: -1}
numbers: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10}
keys: {enter: Enter, return: Enter, escape: Escape, esc: Escape, tab: Tab, space: Space, spacebar: Space,
  backspace: Backspace, delete: Delete, del: Delete, up: ArrowUp, down: ArrowDown, left: ArrowLeft, right: ArrowRight,
  home: Home, end: End}

# What people call controls, and the places that hold them.
nouns:
  button: [button, btn, control]
  link: [link, hyperlink, anchor, breadcrumb]
  icon: [icon, symbol, glass, dots, three-dot, three-dots, kebab, ellipsis, arrow, caret, chevron, sign, logo, picture, image, triangle]
  chip: [badge, chip, pill, tag, label]
  field: [field, input, textbox, textfield, textinput, prompt]
  text: [text, value, content, contents]
  area: [textarea, editor, area, body]
  box: [box]
  checkbox: [checkbox, tickbox, checkmark, check, tick]
  radio: [radio, radiobutton]
  switch: [switch, toggle]
  slider: [slider, spinner, stepper]
  dropdown: [dropdown, drop-down, select, combobox, combo, selector, picker, chooser, listbox]
  list: [list, listing, tree, feed]
  table: [table, grid]
  menu: [menu, submenu, flyout]
  option: [option, choice, suggestion, autocomplete, completion, match]
  tab: [tab]
  section: [section, panel, pane, accordion, group, fieldset, block, zone, category, disclosure, widget]
  heading: [heading, header, column]
  row: [row, line, card, tile, item, entry, record, result]
  dialog: [dialog, dialogue, modal, popup, pop-up, popover, window, confirmation, overlay, drawer]
  notice: [banner, alert, notice, notification, toast, error, warning]
  navigation: [sidebar, navigation, nav, navbar, side, rail, pagination, pager]
  bar: [toolbar, bar, topbar, menubar, masthead]
  footer: [footer]
  page: [page, screen, view, form, calendar, datepicker, wizard]

# Words that one control may use for another.
synonyms:
  - [log, sign]
  - [delete, remove, destroy, trash, bin, erase, trashcan, rid, wipe]
  - [add, create, new, plus, put]
  - [edit, change, modify, pencil, pen, alter]
  - [search, find, query, lookup, magnifier, magnifying]
  - [close, x, dismiss, cross, times]
  - [next, forward]
  - [previous, prev, back]
  - [settings, preferences, gear, cog, configuration, cogwheel]
  - [password, passphrase, passwd, pwd]
  - [phone, telephone, tel, mobile]
  - [zip, postcode, postal, zipcode]
  - [quantity, qty]
  - [cart, basket, bag]
  - [more, ellipsis, dots, kebab, overflow, actions]
  - [menu, hamburger, burger, bars]
  - [ok, okay]
  - [confirm, confirmation, repeat, retype, verify, again]
  - [profile, account, avatar, user]
  - [refresh, reload]
  - [decrease, decrement, minus, fewer, less, subtract]
  - [increase, increment, plus]
  - [done, complete]
  - [assign, assignee]
  - [ascending, asc]
  - [descending, desc]
  - [view, show, eye]
  - [run, execute, play]
  - [copy, duplicate, clone]
  - [cancel, abort]
  - [describe, description]
  - [notifications, bell]
  - [info, information]
  - [filter, funnel]
  - [home, house]
  - [db, database]
  - [docs, documentation]
  - [min, minimum]
  - [max, maximum]
  - [register, registration]
  - [lock, padlock]
  - [cut, scissors]
  - [current, old]
  - [all, every, everything]
  - [download, export]
  - [history, revisions, versions]
  - [city, town]
  - [picture, image, photo]
  - [help, question]
  - [characters, chars]
  - [bio, biography]
  - [organization, org]
  - [number, num]
  - [minutes, mins]
  - [hours, hrs]
  - [seconds, secs]
# One word that others write as two.
compounds: {login: log in, logon: log in, logout: log out, logoff: log out, signin: sign in, signout: sign out, signup: sign up,
  email: e mail, username: user name, surname: last name, lastname: last name, firstname: first name, filename: file name,
  checkout: check out, strikethrough: strike through, setup: set up, timezone: time zone, homepage: home page, wishlist: wish list, website: web site}
# Whole texts that stand for a word.
symbols: {"×": close, "✕": close, "✖": close, "✗": close, "╳": close, "+": plus, "＋": plus, "-": minus, "−": minus,
  "–": minus, "›": next, "»": next, ">": next, "→": next, "❯": next, "▶": next, "‹": previous, "«": previous,
  "<": previous, "←": previous, "❮": previous, "◀": previous, "…": more, "...": more, "⋯": more, "⋮": more, "☰": menu,
  "🔍": search, "🗑": delete, "✎": edit, "✏": edit, "⚙": settings, "?": help, three-dot: dots, three-dots: dots, 3-dot: dots, 3-dots: dots}

# How the names of controls with a known job begin, the likeliest first.
jobs:
  submit: [save, submit, send, create, add, apply, ok, done, update, publish, post, log in, sign in, register, finish, rename,
    search, find, go, insert, execute]
  affirm: [confirm, "yes", i'm sure, proceed, continue, accept, agree, next]
  dismiss: [close, dismiss, x, no thanks, not now, maybe later, got it, skip]
  deny: [cancel, "no", reject, decline]
  menu: [more, actions, menu, options, ellipsis, kebab, dots]
# Words in the names of fields with a known job.
fields:
  title: [name, title, subject, summary]
  origin: [from, origin, leaving]
  destination: [to, destination, going]
  start: [departure, depart, check-in, start, date, when]
  end: [return, check-out, end, until]
  search: [search, filter, find, keywords, query, destination, location]
