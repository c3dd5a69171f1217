//! The same few things, as different people put them.

use super::expect;

const DESK: &str = r#"
header
  link "Acme Desk" href=/
  search
    searchbox "Search tickets"
  button "ada" closed popup hint=user_avatar
navigation
  link "Dashboard" href=/d
  link "Tickets 12" href=/t
  link "Settings" href=/s
  link "Help & support" href=/h
  link "Sign out" href=/out
main
  heading
    "Queue"
  link "+ New ticket" href=/new
  tab_list
    tab "General" selected
    tab "Advanced"
  form
    textbox "Subject *"
    textbox "E-mail address" type=email
    textbox "Description" type=textarea
    spinbutton "Hours" type=number
    textbox "Website" type=url
    select "Status" "Open" "In progress" "Closed"
    select "Assigned To" "nobody" "ada" "bob"
    checkbox "Notify me by email"
    checkbox "Make this ticket private" checked
    switch "Dark mode"
    section
      heading
        "Visibility"
      radio "Public" checked
      radio "Members only"
    button "Save changes" submits
    button "Cancel"
  table
    row
      header_cell
      header_cell
        link "Title" href=/?s=t
      header_cell
        link "Owner" href=/?s=o
    row
      cell
        checkbox "Select row"
      cell
        link "Printer is on fire" href=/1
      cell
        "bob"
      cell
        button "" hint=pencil_one
        button "" hint=icon_trash
    row
      cell
        checkbox "Select row"
      cell
        link "Add dark theme and fonts" href=/2
      cell
        "ada"
      cell
        button "" hint=icon_pencil
        button "" hint=icon_trash
"#;

#[track_caller]
fn all_do(wanted: &str, goals: &str) {
    expect(DESK, &goals.trim().lines().map(|goal| (goal.trim(), wanted)).collect::<Vec<_>>());
}

#[test]
fn a_link_is_followed() {
    all_do(
        "Settings",
        r#"
        Head over to Settings.
        Navigate to the Settings page
        From the sidebar, open Settings
        Using the left-hand navigation, go to Settings
        In the left sidebar click "Settings".
        Click on the 'Settings' link at the top of the page
        Go to the settings
        settings
        Open up the Settings section from the main menu
        Now let's take a look at Settings
        I'd like you to open Settings
        As a logged-in user, open Settings
        You are on the queue page. Click Settings.
        We want to test the settings page, so click Settings
        Click Settings (in the sidebar)
        Click Settings, which is in the sidebar
        Click Settings – it's on the left
        Click Settings. That's it.
        Click Settings. Done.
        Click Settings. The settings page should open.
        Click Settings; you should land on the settings page
        Click Settings and wait for the page to load
        Click Settings and stay there
        Click Settings and stop
        Starting from the dashboard, click Settings
        Follow the link to Settings
        Click the link that says Settings
        Click the item labelled "Settings"
        Select the Settings entry in the navigation
        Take me to Settings
        The user clicks Settings
        When I click "Settings"
        Goal: open Settings
        Click [Settings]
        Click *Settings*
        Open Settings via the sidebar link
        Scroll down and click Settings
        Go ahead and click Settings
        "#,
    );
    all_do("Tickets 12", "Open Tickets\nClick the Tickets tab\nGo to the tickets list\nGo back to the list of tickets");
    all_do("Sign out", "Log out\nSign out again\nLog out of the app\nFinally, sign out using the link in the sidebar");
    all_do("+ New ticket", "Click New ticket\nClick \"+ New ticket\"\nClick + New ticket\nUse the New ticket button");
}

#[test]
fn a_field_is_filled_in() {
    all_do(
        "Subject *=Broken lamp; Save changes",
        r#"
        Give it the subject "Broken lamp" and save
        Give the ticket a subject of "Broken lamp" and hit Save changes
        Subject = Broken lamp, Save changes
        Subject: Broken lamp. Save changes.
        Subject "Broken lamp", then Save changes
        subject Broken lamp, save
        For Subject enter Broken lamp, then save your changes
        For the subject, use "Broken lamp". Click Save changes.
        As Subject type Broken lamp and save it
        The subject should be "Broken lamp". Save.
        The Subject is Broken lamp. Click Save changes.
        Make the subject "Broken lamp" and save
        Replace the subject with Broken lamp and save
        Replace the contents of the Subject field with "Broken lamp" and save
        Replace whatever is in Subject with "Broken lamp" and save
        Overwrite the text in the Subject box with "Broken lamp" and save
        Change the ticket's subject to "Broken lamp" and save the ticket
        Update the Subject field so it reads "Broken lamp", then save
        Edit the subject so that it says "Broken lamp" and save
        Fill Subject with "Broken lamp" and submit
        Fill in "Broken lamp" as Subject and click the Save changes button at the bottom
        Fill in the subject (Broken lamp) and save
        Fill in the form: Subject "Broken lamp". Then click Save changes.
        Fill in the form with Subject "Broken lamp" and click Save changes
        Fill out the form as follows: Subject: Broken lamp; then save
        Enter the following: Subject = Broken lamp. Save.
        Type the text "Broken lamp" in the field labelled Subject and press the Save changes button
        Put "Broken lamp" in the Subject input, and then click on "Save changes"
        Enter a subject "Broken lamp" and confirm with Save changes
        Enter "Broken lamp" under Subject and finish with Save changes
        Type "Broken lamp" into Subject before clicking Save changes
        After typing "Broken lamp" into Subject, click Save changes
        Type "Broken lamp" in Subject & click Save changes
        Type "Broken lamp" in Subject, leave everything else as it is and save
        Type "Broken lamp" in Subject, keep the other defaults, and save
        Type "Broken lamp" in Subject (leave the rest alone) and save with the Save changes button
        Type "Broken lamp" in Subject and save it by clicking Save changes
        Type "Broken lamp" in Subject. Don't forget to save.
        Type "Broken lamp" in Subject followed by Save changes
        Set Subject -> Broken lamp, then Save changes
        Add the subject "Broken lamp" and save
        Write the subject: Broken lamp. Save.
        "#,
    );
    all_do(
        "E-mail address=a@b.io; Hours=3; Website=https://a.io/x?y=1",
        r#"
        Enter a@b.io as email, 3 as hours and https://a.io/x?y=1 as website.
        Set email to a@b.io, hours to 3, website to https://a.io/x?y=1
        Fill in E-mail address a@b.io, Hours 3 and Website https://a.io/x?y=1.
        Email: a@b.io, Hours: 3, Website: https://a.io/x?y=1
        Use the email a@b.io, 3 hours and the website https://a.io/x?y=1
        Fill in the form with email a@b.io, hours 3 and website https://a.io/x?y=1
        "#,
    );
    all_do("Subject *=Add tests and open a ticket", "Set Subject to \"Add tests and open a ticket\"");
}

#[test]
fn an_option_is_chosen() {
    all_do(
        "Status=In progress",
        r#"
        Change the status to In progress
        Set Status to in progress
        Change Status from Open to In progress
        Switch Status to "In progress"
        Select "In progress" from the Status drop-down
        In the Status dropdown, pick In progress
        Open the Status dropdown and choose In progress
        Choose the status In progress
        Pick In progress as the new status
        Mark it as In progress
        Move the ticket to In progress
        Status -> In progress
        Status: In progress
        For Status select the option In progress
        "#,
    );
    all_do(
        "Assigned To=bob",
        "Assign it to bob\nAssign the ticket to bob\nSet Assigned To to bob\nPick bob under Assigned To",
    );
    all_do(
        "Members only",
        "Set Visibility to Members only\nTick the Members only radio button\nMake it Members only\nChange the visibility from Public to Members only",
    );
}

#[test]
fn a_box_is_ticked() {
    all_do(
        "Notify me by email",
        r#"
        Tick the "Notify me by email" box
        Put a tick in Notify me by email
        Put a check mark next to Notify me by email
        Make sure Notify me by email is checked
        Ensure that the Notify me by email checkbox is ticked
        Check the box that says Notify me by email
        Check the option to notify me by email
        Enable the Notify me by email option
        Notify me by email: on
        Tick Notify me
        Notify me by email should be ticked
        "#,
    );
    all_do(
        "Make this ticket private",
        r#"
        Clear the Make this ticket private checkbox
        Remove the tick from Make this ticket private
        Take the check off "Make this ticket private"
        Untick Make this ticket private
        "#,
    );
    all_do(
        "Dark mode",
        "Flip the Dark mode switch on\nSwitch Dark mode on\nToggle Dark mode to on\nTurn the Dark mode toggle on",
    );
}

#[test]
fn a_row_is_found() {
    all_do(
        "Add dark theme and fonts",
        r#"
        Open the ticket Add dark theme and fonts
        Open the "Add dark theme and fonts" ticket from the list
        Click the ticket titled "Add dark theme and fonts"
        Find "Add dark theme and fonts" in the list and open it
        Find the ticket "Add dark theme and fonts" and click its title
        Click the title of the ticket "Add dark theme and fonts"
        Open the ticket about the dark theme
        Open the details of "Add dark theme and fonts"
        "#,
    );
    all_do(
        "Select row at Printer is on fire",
        r#"
        Tick the checkbox for Printer is on fire
        Tick the box in front of "Printer is on fire"
        Select the "Printer is on fire" row using its checkbox
        Tick the row "Printer is on fire"
        Select "Printer is on fire" with its checkbox
        In the row of "Printer is on fire", tick the checkbox
        "#,
    );
    all_do("Owner", "Sort by Owner\nClick the Owner column header\nSort the table by clicking the Owner heading");
    all_do(
        "ada",
        "Open the user menu\nClick your avatar in the top right corner\nOpen the account menu (top right)\nClick your username (ada) at the top",
    );
}

#[test]
fn a_search_is_made() {
    all_do(
        "Search tickets=lamp; <Enter>",
        r#"
        Search for lamp
        Search tickets for "lamp"
        Use the search box to search for lamp
        Use the search box to find "lamp"
        Type lamp in the search bar and hit Enter
        Type lamp into "Search tickets" and press the Return key
        Enter lamp in the search field and submit it with Enter
        Type lamp in the search box + Enter
        Do a search for the word lamp
        Search for the term "lamp" using the box at the top
        In the search box at the top, search for lamp
        Search for tickets containing "lamp"
        Search: lamp
        Type lamp into the search box and run the search
        "#,
    );
}

#[test]
fn a_preface_or_a_remark_asks_for_nothing() {
    all_do(
        "Settings",
        r#"
        The lamp has been fixed, so let's close its ticket. Click Settings.
        We need to look at something. Open Settings.
        Change my preferences: click Settings
        To change the theme, click Settings
        Click Settings. It takes a moment.
        Click Settings. (This may take a while.) That's all.
        Sidebar > Settings
        Dismiss the welcome tour if it appears, then click Settings
        If a banner shows up, close it. Click Settings.
        "#,
    );
    all_do(
        "Printer is on fire",
        r#"
        There's a ticket called Printer is on fire. Please open it.
        The ticket "Printer is on fire" needs a look. Open it.
        Bob reported "Printer is on fire" yesterday. Open that ticket.
        "#,
    );
}

#[test]
fn fields_are_listed_without_a_verb() {
    all_do(
        "Subject *=Lamp; Description=It fell, sadly; Hours=3; Save changes",
        r#"
        Subject is Lamp, description "It fell, sadly", hours 3. Save.
        Subject: Lamp; Description: It fell, sadly; Hours: 3; Save changes
        Fill in the form (Subject: Lamp, Description: "It fell, sadly", Hours: 3) and save
        Enter these values: Subject Lamp, Description "It fell, sadly", Hours 3. Save.
        Create it with subject Lamp, description "It fell, sadly" and 3 hours, then Save changes
        Type Lamp as the subject and "It fell, sadly" as the description, bump Hours up to 3 and save
        Subject should say Lamp, Description should be "It fell, sadly" and Hours 3. Save the form.
        "#,
    );
}

#[test]
fn a_rows_control_is_found_from_the_clause_before() {
    all_do(
        "pencil one",
        r#"
        Hover over "Printer is on fire" and click the pencil icon
        Find Printer is on fire and click the pencil
        Edit "Printer is on fire"
        Edit "Printer is on fire" with the pencil icon at the end of its row
        Click the pencil (Edit) next to "Printer is on fire"
        In the list, find "Printer is on fire" and click its edit button
        Click the edit icon on the "Printer is on fire" line
        "#,
    );
}
