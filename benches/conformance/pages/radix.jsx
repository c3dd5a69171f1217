import { CheckIcon, ChevronDownIcon, CopyIcon, Cross2Icon, EyeOpenIcon } from "@radix-ui/react-icons";
import { Checkbox, Dialog, DropdownMenu, RadioGroup, Select, Slider, Switch, Tabs, Tooltip } from "radix-ui";
import * as data from "./data.js";
import { mount, PlainText, tableOf, toggled } from "./react.jsx";
import "./headless.css";

mount(
  {
    Provider: Tooltip.Provider,
    Text: PlainText,
    Table: tableOf(),
    dialog: ({ title, open, close, children }) => (
      <Dialog.Root open={open} onOpenChange={close}>
        <Dialog.Portal>
          <Dialog.Overlay className="overlay" />
          <Dialog.Content className="modal">
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description>Make changes to your project here.</Dialog.Description>
            {children}
            <Dialog.Close aria-label="Close">
              <Cross2Icon />
            </Dialog.Close>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    ),
  },
  {
    select: ({ label, value, set }) => (
      <Select.Root value={value ?? ""} onValueChange={set}>
        {label && <label htmlFor="team">{label}</label>}
        <Select.Trigger id={label && "team"}>
          <Select.Value placeholder="Select a team…" />
          <Select.Icon>
            <ChevronDownIcon />
          </Select.Icon>
        </Select.Trigger>
        <Select.Portal>
          <Select.Content className="popup">
            <Select.Viewport>
              {data.TEAMS.map((team) => (
                <Select.Item key={team} value={team} disabled={data.isDisabled(team)}>
                  <Select.ItemText>{team}</Select.ItemText>
                  <Select.ItemIndicator>
                    <CheckIcon />
                  </Select.ItemIndicator>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
    ),
    slider: ({ label, value, set }) => (
      <Slider.Root className="track" step={5} value={[value]} onValueChange={([next]) => set(next)}>
        <Slider.Track>
          <Slider.Range />
        </Slider.Track>
        <Slider.Thumb className="box" aria-label={label} />
      </Slider.Root>
    ),
    switch: ({ label, value, set }) => (
      <>
        {label && <label htmlFor="active">{label}</label>}
        <Switch.Root className="box" id={label && "active"} checked={value} onCheckedChange={set}>
          <Switch.Thumb />
        </Switch.Root>
      </>
    ),
    checkboxes: ({ value, set }) =>
      data.CHANNELS.map((channel) => (
        <div key={channel}>
          <Checkbox.Root
            className="box"
            id={channel}
            disabled={data.isDisabled(channel)}
            checked={value.includes(channel)}
            onCheckedChange={(on) => set(toggled(value, channel, on))}
          >
            <Checkbox.Indicator />
          </Checkbox.Root>
          <label htmlFor={channel}>{channel}</label>
        </div>
      )),
    radios: ({ label, value, set }) => (
      <RadioGroup.Root aria-label={label} value={value} onValueChange={set}>
        {data.PLANS.map((plan) => (
          <div key={plan}>
            <RadioGroup.Item className="box" id={plan} value={plan} disabled={data.isDisabled(plan)}>
              <RadioGroup.Indicator />
            </RadioGroup.Item>
            <label htmlFor={plan}>{plan}</label>
          </div>
        ))}
      </RadioGroup.Root>
    ),
    tabs: ({ value, set }) => (
      <Tabs.Root value={value} onValueChange={set}>
        <Tabs.List>
          {data.TABS.map((tab) => (
            <Tabs.Trigger key={tab} value={tab} disabled={data.isDisabled(tab)}>
              {tab}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content value={value}>Nothing yet</Tabs.Content>
      </Tabs.Root>
    ),
    menu: ({ set }) => (
      <DropdownMenu.Root>
        <DropdownMenu.Trigger>Actions</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="popup">
            {data.ACTIONS.map((action) => (
              <DropdownMenu.Item key={action} disabled={data.isDisabled(action)} onSelect={() => set(action)}>
                {action}
              </DropdownMenu.Item>
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    ),
    "icon-button": ({ set }) =>
      data.TOOLTIPS.map((tip, index) => (
        <Tooltip.Root key={tip}>
          <Tooltip.Trigger onClick={() => set(tip)}>{index ? <EyeOpenIcon /> : <CopyIcon />}</Tooltip.Trigger>
          <Tooltip.Portal>
            <Tooltip.Content className="popup">{tip}</Tooltip.Content>
          </Tooltip.Portal>
        </Tooltip.Root>
      )),
  },
);
