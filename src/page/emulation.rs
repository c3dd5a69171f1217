//! What a page is told of the device that it is on.

/// Playwright's name of each permission, and the protocol's.
pub(crate) const PERMISSIONS: [(&str, &[&str]); 17] = [
    ("accelerometer", &["sensors"]),
    ("ambient-light-sensor", &["sensors"]),
    ("background-sync", &["backgroundSync"]),
    ("camera", &["videoCapture"]),
    ("clipboard-read", &["clipboardReadWrite"]),
    ("clipboard-write", &["clipboardSanitizedWrite"]),
    ("geolocation", &["geolocation"]),
    ("gyroscope", &["sensors"]),
    ("local-fonts", &["localFonts"]),
    ("magnetometer", &["sensors"]),
    ("microphone", &["audioCapture"]),
    ("midi", &["midi"]),
    ("midi-sysex", &["midi", "midiSysex"]),
    ("notifications", &["notifications"]),
    ("payment-handler", &["paymentHandler"]),
    ("screen-wake-lock", &["wakeLockScreen"]),
    ("storage-access", &["storageAccess"]),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Emulation {
    pub device: Device,
    pub color_scheme: Option<String>,
    /// By Playwright's names.
    pub permissions: Vec<String>,
    /// Latitude and longitude.
    pub geolocation: Option<(f64, f64)>,
}

/// The default is a desktop.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Device {
    /// Device pixels to a CSS pixel. Default: 1.
    pub scale: Option<f64>,
    pub touch: bool,
    /// It lays a page out as a phone's browser does, by its `viewport` tag.
    pub mobile: bool,
    /// `%s` stands for the browser's version, where the device is `mobile`.
    pub user_agent: Option<String>,
}
