@import dev.loci.injection.Item
@import dev.loci.web.*
@param ReceiptsScreen page
@param PageWords say
@param Address here
@template.parts.briefTabs(here = here)
@if(!here.get("project").isEmpty())<p class="meta"><span>In ${here.get("project")}.</span><a href="/receipts">Show all projects</a></p>@endif
@for(var told : page.receipts())
  !{var receipt = told.receipt(); String key = Long.toString(receipt.time().toEpochMilli());}
  <details class="card brief" open="${here.get("open").isEmpty() ? told == page.receipts().getFirst() : here.get("open").equals(key)}">
    <summary><b>${receipt.project()}</b> <span class="tag">${receipt.occasion().toString()}</span>
      <span class="soft">${receipt.client().title()}, ${say.minute(receipt.time())}, about ${say.count(receipt.tokens(), "token")}</span></summary>
    @for(var line : told.lines())
      @if(line.id() == null || Item.isHint(line.id()))
        <p class="told aside">${line.text()}</p>
      @else
        <article class="beside${page.muted().contains(line.id()) ? " muted" : ""}" data-item tabindex="-1">
          <p class="told">${line.text()}</p>
          @template.parts.mute(id = line.id(), back = here.with("open", key).toString(), muted = page.muted().contains(line.id()))
        </article>
      @endif
    @endfor
    @if(told.stored())
      <p><a href="${Address.session(receipt.sessionId())}">Open the conversation</a></p>
    @else
      <p class="soft">This conversation is not stored. Nothing may have been said in it yet, or its capture was paused or excluded.</p>
    @endif
  </details>
@else
  @template.parts.empty(heading = "No receipts", text = @`Whenever Loci gives an agent context, the very words are kept here for a month.`)
@endfor
@template.parts.pages(paging = page.paging(), here = here.without("open"))
