// embed.html: one widget, whose attributes are the fields of the address.

import { readAddress } from './shell/address';
import { stepByKey } from './shell/keys';
import { Widget } from './shell/widget';

const widget = new Widget();

function follow(): void {
  const fields = readAddress();
  for (const name of ['controls', 'theme', 'autoplay']) {
    const value = fields.get(name);
    if (value === null) widget.removeAttribute(name);
    else widget.setAttribute(name, value);
  }
  void widget.open(fields);
}

addEventListener('hashchange', follow);
addEventListener('keydown', (event) => stepByKey(event, widget.session.element?.player));
follow();
document.querySelector('main')?.append(widget);
