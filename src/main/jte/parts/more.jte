@param dev.loci.web.Address address
@param String label
<p class="pages">
  <a class="button" data-more href="${address.toString()}" hx-get="${address.toString()}" hx-target="#results" hx-select="#results" hx-swap="outerHTML" hx-replace-url="true">${label}</a>
</p>
