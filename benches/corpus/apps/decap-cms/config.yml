backend: { name: test-repo }
media_folder: media
collections:
  - name: events
    label: Events
    label_singular: Event
    folder: events
    extension: yml
    create: true
    sortable_fields: [title, date]
    view_filters: [{ label: Free, field: free, pattern: true }]
    view_groups: [{ label: Kind, field: kind }]
    fields:
      - { name: title, label: Title }
      - { name: date, label: Date, widget: datetime, format: YYYY-MM-DD, time_format: false }
      - { name: kind, label: Kind, widget: select, options: [class, market, social] }
      - { name: capacity, label: Capacity, widget: number }
      - { name: free, label: Free entry, widget: boolean, default: false }
      - { name: venue, label: Venue, widget: relation, collection: venues, search_fields: [title], value_field: title }
      - { name: sessions, label: Sessions, widget: list, required: false, fields: [{ name: topic, label: Topic }] }
  - name: venues
    label: Venues
    label_singular: Venue
    folder: venues
    extension: yml
    create: true
    fields: [{ name: title, label: Name }, { name: address, label: Address, widget: text }]
  - name: settings
    label: Settings
    files:
      - name: site
        label: Site
        file: site.yml
        fields:
          - { name: title, label: Site title }
          - name: contact
            label: Contact
            widget: object
            fields: [{ name: email, label: Email }, { name: phone, label: Phone, required: false }]
