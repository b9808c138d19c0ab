@import dev.loci.web.*
@param dev.loci.recap.Recap.Day day
@param PageWords say
@if(!TodayScreen.done(day).isEmpty())
  <article class="card" data-item tabindex="-1">
    <p class="meta"><b>${say.weekday(day.day())}</b><span>${say.wing(day.project())}</span></p>
    <dl class="facts recap">
      @for(var line : TodayScreen.done(day))<dt>${line.label()}</dt><dd><a data-open href="${Address.shown(line.open())}">$unsafe{PageWords.html(line.text())}</a></dd>@endfor
    </dl>
  </article>
@endif
