@import dev.loci.web.*
@param ReceiptsScreen page
@param PageWords say
@param Address here
<nav class="crumbs" aria-label="Path"><a href="/connections">Connections</a></nav>
<header class="top"><h1>What agents were told</h1></header>
@for(var receipt : page.receipts())
  <details class="card" open="${receipt == page.receipts().getFirst()}">
    <summary><b>${receipt.project()}</b> <span class="tag">${receipt.occasion().toString()}</span>
      <span class="soft">${receipt.client().title()}, ${say.minute(receipt.time())}, about ${say.count(receipt.tokens(), "token")}</span></summary>
    <pre class="plain">${receipt.context()}</pre>
    <a href="${Address.session(receipt.sessionId())}">Open the conversation</a>
  </details>
@else
  @template.parts.empty(heading = "No receipts", text = @`Whenever Loci gives an agent context, the very words are kept here for a month.`)
@endfor
@template.parts.pages(paging = page.paging(), here = here)
