// jQuery UI's bundle looks for this global as it loads, so it is set in a module that is imported first.
import $ from "jquery";

window.jQuery = $;
