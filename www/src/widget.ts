// widget.js: defines `<relator-widget>`.

import './shell/widget';
